--TEST--
Unimplemented methods and hooks are listed
--FILE--
<?php
interface I { public $p { get; } function f(); }
class A implements I {}
--EXPECTF--
Fatal error: Class A contains 2 abstract methods and must therefore be declared abstract or implement the remaining methods (I::f, I::$p::get) in %s on line 3
