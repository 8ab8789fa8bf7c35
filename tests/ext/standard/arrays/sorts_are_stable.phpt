--TEST--
Sorts keep equal elements in order, at every size and for every kind of operand
--FILE--
<?php
mt_srand(1);
foreach ([5, 40, 600] as $size) {
    foreach ([fn($n) => $n - 9, fn($n) => ($n - 9) / 4.0, fn($n) => "a long prefix $n"] as $make) {
        $input = array_map(fn() => $make(mt_rand(0, 19)), range(1, $size));
        [$ascending, $descending, $byCallback] = [$input, $input, $input];
        asort($ascending);
        arsort($descending);
        uasort($byCallback, fn($a, $b) => $a <=> $b);
        echo crc32(json_encode([$ascending, $descending])), $ascending === $byCallback ? " same\n" : " differs\n";
    }
}
--EXPECT--
476258843 same
610994026 same
2893006828 same
64716973 same
1829179058 same
3420157377 same
2831389734 same
2190269754 same
1080655041 same
