--TEST--
send() gives yield its value, and the result is kept
--FILE--
<?php
function sum() { $total = 0; while (($n = yield $total) !== null) $total += $n; return $total; }
$g = sum();
$g->send(2);
echo $g->send(3), "\n";
$g->next();
echo $g->getReturn(), "\n";
--EXPECT--
5
5
