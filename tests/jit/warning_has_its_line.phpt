--TEST--
A warning from compiled code has its line, and its handler sees current values
--INI--
tusk.jit=eager
--FILE--
<?php
set_error_handler(function ($level, $message, $file, $line) { echo "$message at $line after $GLOBALS[sum]\n"; });
$list = range(1, 30);
$sum = 0;
for ($i = 0; $i <= 30; $i++) {
    $sum += $list[$i];
}
--EXPECT--
Undefined array key 30 at 6 after 465
