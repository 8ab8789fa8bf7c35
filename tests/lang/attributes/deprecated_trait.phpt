--TEST--
Using a deprecated trait is reported
--FILE--
<?php
#[Deprecated('use U', since: '2.0')] trait T {}
class A { use T; }
--EXPECTF--
Deprecated: Trait T used by A is deprecated since 2.0, use U in %s on line 3
