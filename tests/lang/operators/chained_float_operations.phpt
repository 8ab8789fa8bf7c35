--TEST--
Two fused float instructions still take other types
--FILE--
<?php
function f($a, $b, $c) { return $a * $b + $c; }
var_dump(f(1.5, 2.0, 0.25), f(1.5, 2.0, 1), f(2, 3, 4), f(1.5, 2.0, "1"));
--EXPECT--
float(3.25)
float(4)
int(10)
float(4)
