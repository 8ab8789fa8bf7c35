--TEST--
Defaults become floats, imply null or are dropped
--FILE--
<?php
function f(float $a = 1, int $b = null) { var_dump($a, $b); }
function g($a = 1, $b) {}
f();
--EXPECTF--
Deprecated: f(): Implicitly marking parameter $b as nullable is deprecated, the explicit nullable type must be used instead in %s on line 2

Deprecated: g(): Optional parameter $a declared before required parameter $b is implicitly treated as a required parameter in %s on line 3
float(1)
NULL
