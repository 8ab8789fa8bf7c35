--TEST--
Default, named, spread and extra arguments
--FILE--
<?php
function f($a, $b = 2, ...$rest) { echo json_encode([$a, $b, $rest, func_get_args()]), "\n"; }
f(1);
f(b: 3, a: 4);
f(...[1, 2, 3], x: 9);
--EXPECT--
[1,2,[],[1]]
[4,3,[],[4,3]]
[1,2,{"0":3,"x":9},[1,2,3]]
