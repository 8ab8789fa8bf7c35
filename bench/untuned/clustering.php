<?php
// Finds clusters of points by k-means.

declare(strict_types=1);

/** @param list<float> $a */
function distance(array $a, array $b): float
{
    $sum = 0.0;
    foreach ($a as $axis => $value) {
        $sum += ($value - $b[$axis]) ** 2;
    }
    return sqrt($sum);
}

function nearest(array $point, array $centres): int
{
    [$best, $shortest] = [0, INF];
    foreach ($centres as $index => $centre) {
        if (($length = distance($point, $centre)) < $shortest) {
            [$best, $shortest] = [$index, $length];
        }
    }
    return $best;
}

function improve(array $centres, array $points): array
{
    $members = array_fill(0, count($centres), []);
    foreach ($points as $point) {
        $members[nearest($point, $centres)][] = $point;
    }
    foreach ($members as $index => $cluster) {
        foreach ($cluster ? $centres[$index] : [] as $axis => $unused) {
            $centres[$index][$axis] = array_sum(array_column($cluster, $axis)) / count($cluster);
        }
    }
    return $centres;
}

mt_srand(3);
for ($points = []; count($points) < 5000;) {
    $middle = mt_rand(0, 7) * 3;
    $points[] = array_map(fn (int $axis): float => $middle * ($axis % 2 ? 1 : -1) + mt_rand() / mt_getrandmax() * 5, range(0, 5));
}
for ($centres = array_slice($points, 0, 12), $round = 0; $round < 40; $round++) {
    $centres = improve($centres, $points);
}
printf("%.6f\n", array_sum(array_map(array_sum(...), $centres)));
