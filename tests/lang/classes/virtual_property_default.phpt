--TEST--
A virtual property cannot have a default
--FILE--
<?php
class A { public $p = 1 { get => 2; } }
--EXPECTF--
Fatal error: Cannot specify default value for virtual hooked property A::$p in %s on line 2
