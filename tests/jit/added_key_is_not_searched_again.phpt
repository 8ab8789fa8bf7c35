--TEST--
A key that was missed and then added is found, whatever its kind and wherever the array has moved
--INI--
tusk.jit=eager
--FILE--
<?php
function tally($keys) {
    $groups = [];
    foreach ($keys as $key) {
        if (!isset($groups[$key])) $groups[$key] = [];
        $copy = $groups;
        $groups[$key][] = count($copy[$key]);
    }
    return $groups;
}
for ($round = 0; $round < 12; $round++) $groups = tally(["a", 5, "5", "a", ...range("b", "z"), "z"]);
echo count($groups), json_encode([$groups["a"], $groups[5], $groups["y"], $groups["z"]]);
--EXPECT--
27[[0,1],[0,1],[0],[0,1]]
