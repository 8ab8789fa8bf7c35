--TEST--
The id that was freed last is used first
--FILE--
<?php
[$a, $b, $c] = [new stdClass, new stdClass, new stdClass];
unset($a, $c);
echo spl_object_id($d = new stdClass), spl_object_id($e = new stdClass), "\n";
--EXPECT--
31
