--TEST--
Integers overflow to floats, also once an instruction has specialised
--FILE--
<?php
function add($a, $b) { return $a + $b; }
var_dump(add(1, 2), add(PHP_INT_MAX, 1), add(0.5, 1), add("2", 1));
for ($i = PHP_INT_MAX - 1, $n = 0; $n < 2; $n++) $i++;
var_dump($i);
--EXPECT--
int(3)
float(9.223372036854776E+18)
float(1.5)
int(3)
float(9.223372036854776E+18)
