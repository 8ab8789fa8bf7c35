--TEST--
An exception restores the level that @ lowered
--FILE--
<?php
function f() { throw new Exception; }
try { @f(); } catch (Exception) {}
var_dump(error_reporting() === E_ALL);
--EXPECT--
bool(true)
