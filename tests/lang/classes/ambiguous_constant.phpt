--TEST--
A constant cannot come from both the parent and an interface
--FILE--
<?php
class A { const X = 1; }
interface I { const X = 2; }
class B extends A implements I {}
--EXPECTF--
Fatal error: Class B inherits both A::X and I::X, which is ambiguous in %s on line 4
