--TEST--
A class type that looks like a builtin one gives a warning
--FILE--
<?php
namespace N;
function f(integer $a, \integer $b, resource $c) {}
--EXPECTF--
Warning: "integer" will be interpreted as a class name. Did you mean "int"? Write "\N\integer" or import the class with "use" to suppress this warning in %s on line 3

Warning: "resource" is not a supported builtin type and will be interpreted as a class name. Write "\N\resource" or import the class with "use" to suppress this warning in %s on line 3
