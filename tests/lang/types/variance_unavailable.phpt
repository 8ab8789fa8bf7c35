--TEST--
A variance check names the class that it lacks
--FILE--
<?php
class A { function f(): X {} }
class B extends A { function f(): Y {} }
--EXPECTF--
Fatal error: Could not check compatibility between B::f(): Y and A::f(): X, because class Y is not available in %s on line 3
