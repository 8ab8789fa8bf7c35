--TEST--
A subclass's property does not replace a private one
--FILE--
<?php
class A { private $a = 1; public $b = 2; function a() { return $this->a; } }
class B extends A { public $b = 3; public $a = 4; }
$object = new B;
var_dump($object, $object->a());
--EXPECT--
object(B)#1 (3) {
  ["a":"A":private]=>
  int(1)
  ["b"]=>
  int(3)
  ["a"]=>
  int(4)
}
int(1)
