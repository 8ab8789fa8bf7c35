--TEST--
Endless recursion through native code is an Error
--FILE--
<?php
class Loop { function __toString() { return "$this"; } }
try { echo new Loop; } catch (Error $e) { echo $e->getMessage(), "\n"; }
--EXPECTF--
Maximum call stack size of %d bytes %s reached. Infinite recursion?
