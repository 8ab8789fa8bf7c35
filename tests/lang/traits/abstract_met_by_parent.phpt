--TEST--
An inherited method is checked against a trait's abstract one
--FILE--
<?php
trait T { abstract function f(self $x); }
class A { function f() {} }
class B extends A { use T; }
--EXPECTF--
Fatal error: Declaration of A::f() must be compatible with T::f(B $x) in %s on line 3
