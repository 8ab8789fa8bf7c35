--TEST--
An intersection that a union already covers is refused
--FILE--
<?php
function f((A&B)|A $x) {}
--EXPECTF--
Fatal error: Type A&B is redundant as it is more restrictive than type A in %s on line 2
