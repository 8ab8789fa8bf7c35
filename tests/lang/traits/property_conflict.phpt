--TEST--
A trait's property must match the class's
--FILE--
<?php
trait T { public $p = 1; }
class A { use T; public $p = 2; }
--EXPECTF--
Fatal error: A and T define the same property ($p) in the composition of A. However, the definition differs and is considered incompatible. Class was composed in %s on line 3
