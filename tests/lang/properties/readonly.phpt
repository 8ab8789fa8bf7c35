--TEST--
A readonly property is written once, and once more in a clone
--FILE--
<?php
class P { function __construct(public readonly int $x) {} function with($x) { return clone($this, ["x" => $x]); } }
$p = new P(1);
try { $p->x++; } catch (Error $e) { echo $e->getMessage(), "\n"; }
var_dump($p->with(2)->x);
--EXPECT--
Cannot modify readonly property P::$x
int(2)
