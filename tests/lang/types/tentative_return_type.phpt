--TEST--
A missing tentative return type is deprecated unless acknowledged
--FILE--
<?php
class A implements Countable { function count() { return 0; } }
class B implements Countable { #[ReturnTypeWillChange] function count() { return 0; } }
--EXPECTF--
Deprecated: Return type of A::count() should either be compatible with Countable::count(): int, or the #[\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice in %s on line 2
