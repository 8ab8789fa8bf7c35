--TEST--
A captured value that a closure returns outlives the closure
--INI--
tusk.jit=eager
--FILE--
<?php
function keeper(int $number) {
    $list = range($number, $number + 3);
    return fn ($other) => $list ?? $other;
}
$sum = 0;
for ($i = 0; $i < 100; $i++) {
    $kept = keeper($i)(...[null]);
    $later = range(1000, 1003);
    $sum += $kept[0];
}
var_dump($sum);
?>
--EXPECT--
int(4950)
