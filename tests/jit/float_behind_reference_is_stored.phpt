--TEST--
A reference that has held arrays and now holds a float can be stored in an array
--INI--
tusk.jit=eager
--FILE--
<?php
function keep(&$shared, float $number, array $into) {
    $shared = $number;
    $into["a"] = $shared;
    return $into;
}
function keep_any(&$shared, $value, array $into) {
    $shared = $value;
    $into["a"] = $shared;
    return $into;
}
for ($round = 0; $round < 30; $round++) {
    $both = [keep($x, $round / 4, [1]), keep_any($x, $round < 2 ? "text" : $round + 0.5, [1])];
}
echo json_encode($both);
--EXPECT--
[{"0":1,"a":7.25},{"0":1,"a":29.5}]
