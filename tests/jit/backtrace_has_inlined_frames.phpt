--TEST--
An exception in an inlined call has every frame, with its arguments and lines
--INI--
tusk.jit=eager
--FILE--
<?php
function inner($x) { return intdiv(100, $x); }
function outer($x) { return inner($x - 1) + 1; }
try {
    for ($i = 30; ; $i--) outer($i);
} catch (DivisionByZeroError $e) {
    foreach ($e->getTrace() as $frame) echo "$frame[function](", implode(", ", $frame["args"]), ") at $frame[line]\n";
}
--EXPECT--
intdiv(100, 0) at 2
inner(0) at 3
outer(1) at 5
