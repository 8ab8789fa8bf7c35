--TEST--
Differences and intersections by value, key and callback
--FILE--
<?php
$colours = ['a' => 'red', 'B' => 'Green', 3 => 1, 4 => '1.0'];
echo json_encode([
    array_diff($colours, ['1', 'red']),
    array_intersect_key($colours, ['B' => 0, 4 => 0]),
    array_uintersect_uassoc($colours, ['b' => 'GREEN'], 'strcasecmp', 'strcasecmp'),
    array_udiff(range(1, 100), range(3, 99), fn($a, $b) => $a <=> $b),
]), "\n";
--EXPECT--
[{"B":"Green","4":"1.0"},{"B":"Green","4":"1.0"},{"B":"Green"},{"0":1,"1":2,"99":100}]
