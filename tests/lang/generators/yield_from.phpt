--TEST--
yield from passes on keys, results and exceptions
--FILE--
<?php
function inner() { yield "a" => 1; return 2; }
function failing() { yield 3; throw new Exception("failed"); }
function outer() {
    yield yield from inner();
    try { yield from failing(); } catch (Exception $e) { yield from [$e->getMessage()]; }
}
foreach (outer() as $k => $v) echo "$k => $v\n";
--EXPECT--
a => 1
0 => 2
0 => 3
0 => failed
