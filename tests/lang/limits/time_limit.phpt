--TEST--
A loop that calls nothing is stopped by the time limit
--FILE--
<?php
set_time_limit(1);
for ($i = 0; $i < PHP_INT_MAX; $i++);
--EXPECTF--
Fatal error: Maximum execution time of 1 second exceeded in %s on line %d%A
