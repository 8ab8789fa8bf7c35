--TEST--
Top-level code sees what functions write to globals
--FILE--
<?php
function f() { $GLOBALS["a"] = 10; return 1; }
function g() { global $a; $a++; }
$a = 1;
echo $a + f(), "\n";
g();
echo $a, "\n";
--EXPECT--
11
11
