--TEST--
Searching and replacing respect offsets, order and the longest key
--FILE--
<?php
echo json_encode([strpos('abcabc', 'c', -2), strrpos('abcabc', 'bc', -3), stripos('xABC', 'bc'), substr_count('aaaa', 'aa')]), "\n";
echo str_replace(['a', 'b'], ['b', 'c'], 'aabb', $count), " $count\n";
echo strtr('hi all, 12', ['hi' => 'ho', 'hi all' => 'bye', 12 => 'twelve']), "\n";
echo json_encode(substr_replace(['abc', 'def'], ['X'], [1, -1], 1)), "\n";
--EXPECT--
[5,1,2,2]
cccc 6
bye, twelve
["aXc","de"]
