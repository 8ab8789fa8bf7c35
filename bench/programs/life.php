<?php
// Conway's Game of Life on a torus of nested arrays.

function step(array $grid, int $size): array
{
    $next = [];
    for ($y = 0; $y < $size; $y++) {
        $row = [];
        for ($x = 0; $x < $size; $x++) {
            $around = 0;
            foreach ([-1, 0, 1] as $dy) {
                foreach ([-1, 0, 1] as $dx) {
                    if ($dx || $dy) {
                        $around += $grid[($y + $dy + $size) % $size][($x + $dx + $size) % $size];
                    }
                }
            }
            $row[] = (int) ($around === 3 || ($around === 2 && $grid[$y][$x]));
        }
        $next[] = $row;
    }
    return $next;
}

mt_srand(7);
$size = 96;
$grid = array_map(fn (): array => array_map(fn (): int => mt_rand(0, 1), range(1, $size)), range(1, $size));
for ($generation = 0; $generation < 400; $generation++) {
    $grid = step($grid, $size);
}
echo array_sum(array_map('array_sum', $grid)), "\n";
