--TEST--
A property keeps its type in subclasses
--FILE--
<?php
class A { public ?int $p; }
class B extends A { public int $p; }
--EXPECTF--
Fatal error: Type of B::$p must be ?int (as in class A) in %s on line 3
