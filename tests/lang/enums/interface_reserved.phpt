--TEST--
Only enums implement UnitEnum
--FILE--
<?php
class A implements UnitEnum { static function cases(): array {} }
--EXPECTF--
Fatal error: Non-enum class A cannot implement interface UnitEnum in %s on line 2
