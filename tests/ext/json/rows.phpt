--TEST--
Objects that share some of their names keep their own members
--FILE--
<?php
$json = '[{"a":1,"b":2},{"a":3,"b":4},{"a":5},{"a":6,"c":7,"a":8},{"a":{"a":9,"0":"\ud83d\ude00"}},{}]';
echo json_encode(json_decode($json)), "\n", json_encode(json_decode($json, true), JSON_UNESCAPED_UNICODE), "\n";
--EXPECT--
[{"a":1,"b":2},{"a":3,"b":4},{"a":5},{"a":8,"c":7},{"a":{"a":9,"0":"\ud83d\ude00"}},{}]
[{"a":1,"b":2},{"a":3,"b":4},{"a":5},{"a":8,"c":7},{"a":{"a":9,"0":"😀"}},[]]
