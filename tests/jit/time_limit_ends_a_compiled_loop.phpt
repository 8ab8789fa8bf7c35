--TEST--
max_execution_time ends a compiled loop
--INI--
tusk.jit=eager
max_execution_time=1
--FILE--
<?php
for ($i = 0; ; $i ^= 1);
--EXPECTF--

Fatal error: Maximum execution time of 1 second exceeded in %s on line 2
