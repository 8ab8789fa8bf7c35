<?php
// LZW compression and decompression: strings as keys, one byte at a time.

/** @return list<int> */
function compress(string $text): array
{
    $codes = [];
    for ($i = 0; $i < 256; $i++) {
        $codes[chr($i)] = $i;
    }
    $output = [];
    $word = '';
    for ($i = 0, $length = strlen($text); $i < $length; $i++) {
        $longer = $word . $text[$i];
        if (isset($codes[$longer])) {
            $word = $longer;
            continue;
        }
        $output[] = $codes[$word];
        if (count($codes) < 4096) {
            $codes[$longer] = count($codes);
        }
        $word = $text[$i];
    }
    $output[] = $codes[$word];
    return $output;
}

/** @param list<int> $codes */
function expand(array $codes): string
{
    $words = array_map(chr(...), range(0, 255));
    $text = '';
    $previous = null;
    foreach ($codes as $code) {
        $word = $words[$code] ?? $previous . $previous[0];
        $text .= $word;
        if ($previous !== null && count($words) < 4096) {
            $words[] = $previous . $word[0];
        }
        $previous = $word;
    }
    return $text;
}

mt_srand(3);
$vocabulary = explode(' ', 'the quick brown fox jumps over a lazy dog while seven wizards box and pack my jugs');
for ($round = 0, $total = 0; $round < 60; $round++) {
    for ($text = ''; strlen($text) < 200000;) {
        $text .= $vocabulary[mt_rand(0, count($vocabulary) - 1)] . ' ';
    }
    $codes = compress($text);
    $total += expand($codes) === $text ? count($codes) : -1;
}
echo $total, "\n";
