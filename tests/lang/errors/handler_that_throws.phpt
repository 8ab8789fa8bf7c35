--TEST--
An exception from an error handler stops the statement
--FILE--
<?php
set_error_handler(fn ($n, $message) => throw new ErrorException($message));
try { $x = $undefined; } catch (ErrorException $e) { echo $e->getMessage(), "\n"; }
var_dump(isset($x));
--EXPECT--
Undefined variable $undefined
bool(false)
