--TEST--
A class whose parent is missing leaves its name free
--FILE--
<?php
try { class A extends Missing {} } catch (Error $e) { echo $e->getMessage(), "\n"; }
if (true) { class A {} }
var_dump(new A);
--EXPECT--
Class "Missing" not found
object(A)#2 (0) {
}
