--TEST--
A deprecated setting is reported at start-up
--INI--
assert.warning=0
--FILE--
<?php
--EXPECTF--
Deprecated: PHP Startup: assert.warning INI setting is deprecated in Unknown on line 0
