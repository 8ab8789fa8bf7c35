--TEST--
A builtin attribute is checked against its target unless that is delayed
--FILE--
<?php
#[DelayedTargetValidation, Override] function f() {}
#[Override] function g() {}
--EXPECTF--
Fatal error: Attribute "Override" cannot target function (allowed targets: method, property) in %s on line 3
