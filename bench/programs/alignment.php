<?php
// Edit distances by dynamic programming, ranked by a recursive merge sort.

function distance(string $a, string $b): int
{
    $previous = range(0, strlen($b));
    for ($i = 1; $i <= strlen($a); $i++) {
        $current = [$i];
        for ($j = 1; $j <= strlen($b); $j++) {
            $substitution = $previous[$j - 1] + ($a[$i - 1] === $b[$j - 1] ? 0 : 1);
            $current[$j] = min($substitution, min($previous[$j], $current[$j - 1]) + 1);
        }
        $previous = $current;
    }
    return $previous[strlen($b)];
}

/**
 * @param list<array{word: string, distance: int}> $items
 * @return list<array{word: string, distance: int}>
 */
function sorted(array $items, callable $compare): array
{
    if (count($items) < 2) {
        return $items;
    }
    $left = sorted(array_slice($items, 0, count($items) >> 1), $compare);
    $right = sorted(array_slice($items, count($items) >> 1), $compare);
    for ($i = $j = 0, $merged = []; $i < count($left) || $j < count($right);) {
        $takesLeft = $j === count($right) || ($i < count($left) && $compare($left[$i], $right[$j]) <= 0);
        $merged[] = $takesLeft ? $left[$i++] : $right[$j++];
    }
    return $merged;
}

mt_srand(5);
$words = array_map(fn (): string => substr(str_shuffle(str_repeat('ACGT', 8)), 0, mt_rand(8, 20)), range(1, 2000));
$nearest = '';
foreach (array_slice($words, 0, 50) as $query) {
    $scored = array_map(fn (string $word): array => ['word' => $word, 'distance' => distance($query, $word)], $words);
    $nearest .= sorted($scored, fn (array $a, array $b): int => $a['distance'] <=> $b['distance'])[1]['word'];
}
echo md5($nearest), "\n";
