--TEST--
A reference keeps the type of its property
--FILE--
<?php
class A { public int $x = 1; }
$a = new A;
$r = &$a->x;
$r = "5";
try { $r = "five"; } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
var_dump($a->x);
--EXPECT--
Cannot assign string to reference held by property A::$x of type int
int(5)
