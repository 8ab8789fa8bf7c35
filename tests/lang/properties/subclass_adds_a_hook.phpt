--TEST--
A hook in a subclass applies to code that has cached the slot
--FILE--
<?php
class A { public $x = 1; function x() { return $this->x; } }
class B extends A { public $x { get => 42; } }
foreach ([new A, new A, new B] as $o) echo $o->x(), "\n";
--EXPECT--
1
1
42
