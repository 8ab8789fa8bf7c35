--TEST--
$_ENV appears once a script names it
--INI--
variables_order=EGPCS
--FILE--
<?php
var_dump(array_key_exists("_ENV", $GLOBALS));
eval("\$_ENV;");
var_dump(array_key_exists("_ENV", $GLOBALS), array_key_exists("_REQUEST", $GLOBALS));
--EXPECTF--
bool(false)
bool(true)
bool(false)
