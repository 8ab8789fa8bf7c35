<?php
// Parses small patterns into trees of nodes, and matches text against them by passing continuations.

declare(strict_types=1);

interface Piece
{
    public function matches(string $text, int $at, Closure $next): bool;
}

final class Range implements Piece
{
    public function __construct(private string $low, private string $high) {}

    public function matches(string $text, int $at, Closure $next): bool
    {
        return $at < strlen($text) && ord($text[$at]) >= ord($this->low) && ord($text[$at]) <= ord($this->high) && $next($at + 1);
    }
}

final class Pair implements Piece
{
    public function __construct(private Piece $first, private Piece $second, private bool $isChoice) {}

    public function matches(string $text, int $at, Closure $next): bool
    {
        return $this->isChoice
            ? $this->first->matches($text, $at, $next) || $this->second->matches($text, $at, $next)
            : $this->first->matches($text, $at, fn (int $end): bool => $this->second->matches($text, $end, $next));
    }
}

final class Repeat implements Piece
{
    public function __construct(private Piece $inner) {}

    public function matches(string $text, int $at, Closure $next): bool
    {
        return $this->inner->matches($text, $at, fn (int $end): bool => $end > $at && $this->matches($text, $end, $next)) || $next($at);
    }
}

function parse(string $pattern, int &$at = 0): Piece
{
    for ($piece = null; $at < strlen($pattern) && $pattern[$at] !== ')';) {
        $symbol = $pattern[$at++];
        if ($symbol === '|') {
            return new Pair($piece, parse($pattern, $at), true);
        }
        $atom = match ($symbol) {
            '(' => parse($pattern, $at),
            '.' => new Range('a', 'z'),
            default => new Range($symbol, $symbol),
        };
        $at += (int) ($symbol === '(');
        if (($pattern[$at] ?? '') === '*') {
            [$atom, $at] = [new Repeat($atom), $at + 1];
        }
        $piece = $piece ? new Pair($piece, $atom, false) : $atom;
    }
    return $piece;
}

$patterns = array_map(parse(...), ['(a|b)*c.*d', '.*abc.*', '(ab|ba|c)*d.*', 'a.*b.*c.*dd']);
$found = array_fill(0, count($patterns), 0);
for ($state = 5, $count = 0; $count < 30000; $count++) {
    for ($text = ''; strlen($text) < 18; $text .= chr(97 + ($state >> 9) % 4)) {
        $state = $state * 48271 % 2147483647;
    }
    foreach ($patterns as $number => $pattern) {
        $found[$number] += (int) $pattern->matches($text, 0, fn (int $end): bool => $end === strlen($text));
    }
}
echo implode(' ', $found), "\n";
