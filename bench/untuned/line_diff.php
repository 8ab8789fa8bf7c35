<?php
// Compares versions of a document line by line, by Myers' algorithm, and prints the edits.

declare(strict_types=1);

/** @return list<array<int, int>> how far each diagonal had got before each step */
function search(array $old, array $new): array
{
    [$reach, $history] = [[1 => 0], []];
    for ($step = 0; true; $step++) {
        $history[] = $reach;
        for ($k = -$step; $k <= $step; $k += 2) {
            $x = comes_from_above($reach, $k, $step) ? $reach[$k + 1] : $reach[$k - 1] + 1;
            while (isset($old[$x], $new[$x - $k]) && $old[$x] === $new[$x - $k]) {
                $x++;
            }
            $reach[$k] = $x;
            if ($x >= count($old) && $x - $k >= count($new)) {
                return $history;
            }
        }
    }
}

function comes_from_above(array $reach, int $k, int $step): bool
{
    return $k === -$step || ($k !== $step && $reach[$k - 1] < $reach[$k + 1]);
}

function edits(array $old, array $new): string
{
    $lines = [];
    $k = count($old) - count($new);
    foreach (array_reverse(array_slice(search($old, $new), 1, null, true), true) as $step => $reach) {
        $isInsertion = comes_from_above($reach, $k, $step);
        $x = $reach[$k += $isInsertion ? 1 : -1];
        $lines[] = $isInsertion ? "+$x {$new[$x - $k]}" : "-$x {$old[$x]}";
    }
    return implode("\n", array_reverse($lines));
}

mt_srand(5);
$line = fn (): string => 'entry ' . mt_rand(1, 80) . str_repeat(' word', mt_rand(0, 3));
$document = array_map($line, range(1, 1200));
for ($version = 0, $digest = ''; $version < 150; $version++) {
    $changed = $document;
    for ($edit = 0; $edit < 120; $edit++) {
        array_splice($changed, mt_rand(0, count($changed) - 3), mt_rand(0, 2), array_map($line, range(1, mt_rand(1, 2))));
    }
    $changed = array_slice($changed, 0, 1200);
    $digest = md5($digest . edits($document, $changed));
    $document = $changed;
}
echo $digest, "\n";
