--TEST--
Arguments are coerced or refused
--FILE--
<?php
function f(int $i, float $f) { var_dump($i, $f); }
f("3", 4);
try { f("x", 1); } catch (TypeError $e) { echo strstr($e->getMessage(), ", called", true), "\n"; }
--EXPECT--
int(3)
float(4)
f(): Argument #1 ($i) must be of type int, string given
