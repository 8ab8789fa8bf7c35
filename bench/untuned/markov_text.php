<?php
// Learns which word follows which pair of words, writes text from that, and wraps it into lines.

declare(strict_types=1);

$state = 11;
$random = function (int $below) use (&$state): int {
    $state = ($state * 1103515245 + 12345) & 0x7fffffff;
    return ($state >> 8) % $below;
};
$syllables = ['ka', 'lo', 'mi', 'ren', 'tus', 've', 'sha', 'on'];
$words = [];
for ($count = 0; $count < 300000; $count++) {
    $words[] = $syllables[$random(8)] . ($random(3) ? $syllables[$random(8)] : '') . ($random(12) ? '' : '.');
}

$followers = [];
for ($at = 2; $at < count($words); $at++) {
    $pair = $words[$at - 2] . ' ' . $words[$at - 1];
    $followers[$pair][$words[$at]] = ($followers[$pair][$words[$at]] ?? 0) + 1;
}

[$first, $second, $line, $lines] = [$words[0], $words[1], '', []];
for ($count = 0; $count < 400000; $count++) {
    $choices = $followers["$first $second"] ?? [$words[$random(1000)] => 1];
    $left = $random(array_sum($choices));
    foreach ($choices as $word => $weight) {
        if (($left -= $weight) < 0) {
            break;
        }
    }
    if (strlen($line) + strlen($word) >= 72) {
        $lines[] = rtrim($line);
        $line = '';
    }
    $line .= (str_ends_with($second, '.') ? ucfirst($word) : $word) . ' ';
    [$first, $second] = [$second, $word];
}
echo count($followers), ' ', count($lines), ' ', crc32(implode("\n", $lines)), "\n";
