--TEST--
Closures capture by value or reference and have their own statics
--FILE--
<?php
$n = 1;
$byValue = fn () => $n;
$byReference = function () use (&$n) { static $calls = 0; return [$n, ++$calls]; };
$n = 2;
$byReference();
echo json_encode([$byValue(), $byReference()]), "\n";
--EXPECT--
[1,[2,2]]
