--TEST--
Freeing a long linked list does not overflow the native stack
--FILE--
<?php
for ($list = null, $i = 0; $i < 200000; $i++) $list = [$list];
$list = null;
echo "freed\n";
--EXPECTF--
freed
