--TEST--
Each closure initialises its own static variables in compiled code
--INI--
tusk.jit=eager
--FILE--
<?php
for ($round = 0; $round < 12; $round++) {
    $count = function () use ($round) { static $calls = $round * 10; return ++$calls; };
    $count();
    echo $count(), " ";
}
--EXPECT--
2 12 22 32 42 52 62 72 82 92 102 112
