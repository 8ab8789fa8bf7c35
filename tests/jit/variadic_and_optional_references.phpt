--TEST--
Compiled functions collect variadic arguments, and take a reference or its default
--INI--
tusk.jit=eager
--FILE--
<?php
function gather($first, $second = 'b', ...$rest) { return json_encode([$first, $second, $rest, func_get_args()]); }
function bump(int &$count = 10) { return ++$count; }
for ($i = 0, $n = 0; $i < 12; $i++) $lines = [gather(1), gather(1, 2, [$i], "x$i"), gather(1, key: 2), bump(), bump($n)];
echo implode("\n", $lines), "\n";
$text = 'many';
try { bump($text); } catch (TypeError $error) { echo substr($error->getMessage(), 0, 62); }
--EXPECT--
[1,"b",[],[1]]
[1,2,[[11],"x11"],[1,2,[11],"x11"]]
[1,"b",{"key":2},[1]]
11
12
bump(): Argument #1 ($count) must be of type int, string given
