--TEST--
An object that is never allocated still takes its id, and appears when it escapes
--INI--
tusk.jit=eager
--FILE--
<?php
final class Point { function __construct(public $x) {} }
function pair($i) { $a = new Point($i); $b = new Point($a->x + 1); return $i == 40 ? $b : $b->x; }
for ($i = 0; $i < 40; $i++) pair($i);
var_dump(pair(40));
--EXPECT--
object(Point)#2 (1) {
  ["x"]=>
  int(41)
}
