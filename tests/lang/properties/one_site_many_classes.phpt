--TEST--
An inline cache follows classes with different layouts
--FILE--
<?php
class A { public $x = "a"; }
class B { public $pad; public $x = "b"; }
class C { function __get($n) { return "magic"; } }
foreach ([new A, new B, new C, (object) ["x" => "dynamic"], new A] as $o) echo $o->x, "\n";
--EXPECT--
a
b
magic
dynamic
a
