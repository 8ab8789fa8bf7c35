<?php
// Calls the common builtins on small and large inputs, so that the optimised build does not take their loops for cold.

declare(strict_types=1);

mt_srand(1);
foreach ([6 => 6000, 60 => 1200, 3000 => 24] as $size => $rounds) {
    $word = fn (): string => ['Alpha', 'beta', 'gamma <b>', '12', 'déjà vu', "it's", 'x_y', '3.5'][mt_rand(0, 7)] . mt_rand(0, $size);
    $numbers = array_map(fn (): int => mt_rand(0, 10 * $size), range(1, $size));
    $floats = array_map(fn (int $number): float => $number / 7, $numbers);
    $words = array_map($word, $numbers);
    $map = array_combine(array_map(fn (int $index): string => "key$index", array_keys($words)), $words);
    $rows = array_map(fn (int $id, string $name, float $score): array => compact('id', 'name', 'score') + ['tags' => [true, null]], $numbers, $words, $floats);
    $objects = array_map(fn (array $row): object => (object) $row, $rows);
    $text = implode(' ', $words);
    for ($round = 0; $round < $rounds; $round++) {
        foreach ([$numbers, $words, $map, $floats] as $array) {
            foreach (['sort', 'rsort', 'asort', 'ksort', 'shuffle', 'array_pop', 'array_shift', 'end', 'reset'] as $change) {
                $copy = $array;
                $change($copy);
            }
            usort($copy, fn (mixed $a, mixed $b): int => $a <=> $b);
            array_splice($copy, 1, 1, [0]);
            array_unshift($copy, 1);
            array_push($copy, 2);
            array_walk($copy, fn (mixed &$value): mixed => $value = 1);
            [array_merge($array, $array), array_merge($map, $array), array_reverse($array), array_keys($array), array_values($array), array_unique($array),
                array_slice($array, 2), array_chunk($array, 4), array_search(end($array), $array), in_array('none', $array, true),
                array_diff($array, $words), array_intersect($array, $numbers), array_diff_key($array, $map), array_intersect_key($array, $map),
                array_filter($array), array_reduce($array, fn (mixed $sum, mixed $value): mixed => $value), max($array), min($array),
                implode(',', $array), $array + $map, $array == $copy, array_replace($array, $copy), iterator_to_array(new ArrayIterator($array))];
        }
        [array_flip($words), array_flip($numbers), array_fill_keys($words, 0), array_count_values($words), array_sum($numbers), array_sum($floats),
            array_fill(0, $size, 0), range(0, $size), array_column($rows, 'name', 'id'), array_merge_recursive($map, $map)];
        [json_decode(json_encode($rows), true), json_decode(json_encode($objects, JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE)), json_decode(json_encode($map)),
            unserialize(serialize($rows)), unserialize(serialize($objects)), unserialize(serialize($numbers)), var_export($rows, true)];
        [explode(' ', $text), str_split($text, 3), str_replace('beta', 'b', $text), str_replace(['a', 'mm'], ['A', ''], $text), strtr($text, 'ab', 'ba'),
            strtr($text, ['Alpha' => 'A', 'vu' => 'seen']), strtolower($text), strtoupper($text), ucwords($text), strrev($text), trim(" $text\n"),
            strpos($text, 'none'), stripos($text, 'NONE'), strrpos($text, 'Alpha'), substr_count($text, 'a'), strcspn($text, '#'), strspn($text, 'Alph'),
            htmlspecialchars($text), html_entity_decode(htmlentities($text)), strip_tags($text), stripslashes(addslashes($text)), nl2br(wordwrap($text)),
            urldecode(urlencode($text)), rawurldecode(rawurlencode($text)), base64_decode(base64_encode($text)), hex2bin(bin2hex($text)), md5($text), crc32($text),
            mb_strlen($text), mb_substr($text, 3, $size), mb_strtolower($text), mb_strtoupper($text), mb_str_split($text), mb_strpos($text, 'none'), mb_strwidth($text),
            preg_match_all('/(\w+?)(\d+)/', $text, $found), preg_match_all('/(?<word>\pL+)/u', $text, $found, PREG_SET_ORDER | PREG_OFFSET_CAPTURE),
            preg_replace('/(\d+)/', '[$1]', $text), preg_replace_callback('/[A-Z]/', fn (array $found): string => "_$found[0]", $text), preg_split('/\s+/', $text)];
        [$heap, $queue, $fixed] = [new SplMinHeap(), new SplQueue(), new SplFixedArray($size)];
        foreach ($rows as $index => ['id' => $id, 'name' => $name, 'score' => $score]) {
            [sprintf('%5d %-12s %.2f', $id, $name, $score), number_format($score, 2), "$id $score", round($score, 1), (float) "$id.5", (int) "$id", is_numeric($name),
                str_pad($name, 12), substr($name, 1, 4), ctype_alpha($name), strcasecmp($name, 'beta'), str_starts_with($name, 'be'), preg_match('/^(\w)\w*$/', $name, $found),
                unpack('Nid/a*name', pack('Na*', $id, $name)), str_getcsv("$id,\"$name\",$score", escape: ''), dirname("/a/$name/b"), str_repeat('-', $id % 9)];
            $index % 16 || date('Y-m-d H:i:s', strtotime("2024-03-01 +$id hours"));
            $heap->insert($id);
            $queue[] = $fixed[$index] = $name;
        }
        while (!$heap->isEmpty()) {
            [$heap->extract(), $queue->dequeue()];
        }
    }
}
