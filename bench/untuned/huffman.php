<?php
// Builds a Huffman code for a text, packs the text into bits and unpacks it again.

declare(strict_types=1);

final class Node
{
    public function __construct(public int $weight, public ?string $symbol = null, public ?Node $zero = null, public ?Node $one = null) {}
}

function build_tree(string $text): Node
{
    $nodes = [];
    foreach (count_chars($text, 1) as $byte => $count) {
        $nodes[] = new Node($count, chr($byte));
    }
    while (count($nodes) > 1) {
        usort($nodes, fn (Node $a, Node $b): int => $b->weight <=> $a->weight);
        [$zero, $one] = [array_pop($nodes), array_pop($nodes)];
        $nodes[] = new Node($zero->weight + $one->weight, null, $zero, $one);
    }
    return $nodes[0];
}

/** @return array<string, array{int, int}> the bits of each symbol, and their number */
function codes_of(Node $node, int $bits = 0, int $length = 0): array
{
    return $node->symbol !== null
        ? [$node->symbol => [$bits, $length]]
        : codes_of($node->zero, $bits << 1, $length + 1) + codes_of($node->one, $bits << 1 | 1, $length + 1);
}

function encode(string $text, array $codes): string
{
    $packed = '';
    for ($i = $waiting = $count = 0; $i < strlen($text); $i++) {
        [$bits, $length] = $codes[$text[$i]];
        $waiting = ($waiting << $length | $bits) & 0xffffffffff;
        for ($count += $length; $count >= 8; $count -= 8) {
            $packed .= chr($waiting >> $count - 8 & 255);
        }
    }
    return $packed . chr($waiting << 8 - $count & 255);
}

function decode(string $packed, Node $root, int $size): string
{
    for ($text = '', $node = $root, $bit = 0; strlen($text) < $size; $bit++) {
        $node = ord($packed[$bit >> 3]) >> 7 - ($bit & 7) & 1 ? $node->one : $node->zero;
        if ($node->symbol !== null) {
            $text .= $node->symbol;
            $node = $root;
        }
    }
    return $text;
}

mt_srand(2);
$words = explode(' ', 'the river runs past a quiet mill where nobody grinds barley any more and jackdaws quarrel');
for ($round = 0, $size = 0; $round < 30; $round++) {
    for ($text = ''; strlen($text) < 100000;) {
        $text .= $words[mt_rand(0, count($words) - 1)] . (mt_rand(0, 9) ? ' ' : ".\n");
    }
    $root = build_tree($text);
    $packed = encode($text, codes_of($root));
    $size += decode($packed, $root, strlen($text)) === $text ? strlen($packed) : -1e9;
}
echo $size, "\n";
