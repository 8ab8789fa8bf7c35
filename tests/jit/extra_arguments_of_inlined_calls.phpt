--TEST--
Arguments without a parameter reach the variadic one, func_get_args and backtraces in compiled code
--INI--
tusk.jit=eager
--FILE--
<?php
function rest($round, ...$others) { return $round < 20 ? count($others) : $others; }
function all($round) { return $round < 20 ? func_num_args() : func_get_args(); }
function traced($round) { return $round < 20 ? 0 : debug_backtrace()[0]["args"]; }
function calls($round) { return [rest($round), rest($round, "a$round", [1]), all($round, "b"), traced($round, "c")]; }
for ($round = 0; $round < 20; $round++) $last = calls($round);
echo json_encode($last), json_encode(calls(20)), json_encode(rest(20, named: 1));
--EXPECT--
[0,2,2,0][[],["a20",[1]],[20,"b"],[20,"c"]]{"named":1}
