--TEST--
Override needs something to override
--FILE--
<?php
interface I { function f(); }
class A implements I { #[Override] function f() {} #[Override] function g() {} }
--EXPECTF--
Fatal error: A::g() has #[\Override] attribute, but no matching parent method exists in %s on line 3
