--TEST--
array_map over a literal list with a hole is left to the builtin
--INI--
tusk.jit=eager
--FILE--
<?php
function mapped($by) { return array_map(fn ($x) => $x * $by, [1 => 7]); }
for ($round = 0; $round < 30; $round++) $last = mapped($round);
echo json_encode($last);
--EXPECT--
{"1":203}
