--TEST--
A comparator that answers at random loses no element
--FILE--
<?php
mt_srand(2);
$numbers = range(1, 500);
usort($numbers, fn() => mt_rand(-1, 1));
sort($numbers);
var_dump($numbers === range(1, 500));
--EXPECT--
bool(true)
