--TEST--
An incompatible method is shown with its defaults
--FILE--
<?php
class A { function f(self $a): int {} }
class B extends A { function f(parent $a, $b = [1], $c = 'abcdefghijklmn', $d = A::X, $e = new A, &...$f): static {} }
--EXPECTF--
Fatal error: Declaration of B::f(A $a, $b = [...], $c = 'abcdefghij...', $d = A::X, $e = <expression>, &...$f): static must be compatible with A::f(A $a): int in %s on line 3
