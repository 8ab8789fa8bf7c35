--TEST--
A subclass cannot narrow who may set a property
--FILE--
<?php
class A { public int $p; }
class B extends A { public protected(set) int $p; }
--EXPECTF--
Fatal error: Set access level of B::$p must be omitted (as in class A) in %s on line 3
