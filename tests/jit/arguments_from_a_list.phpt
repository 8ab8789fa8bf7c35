--TEST--
A call with a list of arguments also takes long lists, holes, names and references
--INI--
tusk.jit=eager
--FILE--
<?php
function join_all(...$all) { return implode(",", array_keys($all)) . "=" . array_sum($all); }
function bump(&$number) { return ++$number; }
class Magic { function __call($name, $arguments) { return $name . count($arguments); } }
function calls($callback, $list) { return call_user_func_array($callback, $list); }
function spreads($list) { return join_all(100, ...$list); }
for ($round = 0; $round < 12; $round++) {
    $shared = 5;
    $results = [
        calls("join_all", [1, &$shared]), calls("join_all", []), calls("max", range(1, 40)), calls("max", [3, 4]),
        calls("join_all", array_filter([1, 0, 2])), calls("join_all", ["a" => 1]), calls("bump", [&$shared]),
        calls([new Magic, "hello"], [1, 2]), spreads([1, 2]), spreads(["b" => 2]), $shared,
    ];
}
echo implode(" ", $results);
--EXPECT--
0,1=6 =0 40 4 0,1=3 a=1 6 hello2 0,1,2=103 0,b=102 6
