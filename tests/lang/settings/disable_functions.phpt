--TEST--
A disabled function does not exist, and its name is free
--INI--
disable_functions=strlen, count
--FILE--
<?php
var_dump(function_exists("count"), in_array("count", get_defined_functions()["internal"]));
try { echo count([1]); } catch (Error $e) { echo $e->getMessage(), "\n"; }
eval("function strlen(\$s) { return \"mine\"; }");
$s = "abc";
echo strlen($s), strlen("a");
--EXPECTF--
bool(false)
bool(false)
Call to undefined function count()
minemine
