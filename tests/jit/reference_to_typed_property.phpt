--TEST--
A reference that compiled code makes to a typed property keeps to its type
--INI--
tusk.jit=eager
--FILE--
<?php
class Stack { public array $items = [1, 2]; }
function replace(&$place, $value) { $place = $value; }
function store($value) { $stack = new Stack(); array_pop($stack->items); replace($stack->items, $value); return $stack; }
for ($i = 0; $i < 20; $i++) $last = store([$i]);
echo $last->items[0], "\n";
try { store(5); } catch (TypeError $e) { echo $e->getMessage(); }
--EXPECT--
19
Cannot assign int to reference held by property Stack::$items of type array
