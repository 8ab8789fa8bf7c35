--TEST--
An error handler may drop the array that is being written to
--FILE--
<?php
set_error_handler(function () { $GLOBALS["a"] = null; });
$a = [[str_repeat("x", 9)]];
$a[0]["missing"] .= "y";
var_dump($a);
--EXPECT--
NULL
