--TEST--
An enum cannot get a magic method from a trait
--FILE--
<?php
trait T { function __get($name) {} }
enum E { use T; }
--EXPECTF--
Fatal error: Enum E cannot include magic method __get in %s on line 3
