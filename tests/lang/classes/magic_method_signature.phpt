--TEST--
Magic methods must be public and take fitting types
--FILE--
<?php
class A { private function __get(int $name) {} }
--EXPECTF--
Warning: The magic method A::__get() must have public visibility in %s on line 2

Fatal error: A::__get(): Parameter #1 ($name) must be of type string when declared in %s on line 2
