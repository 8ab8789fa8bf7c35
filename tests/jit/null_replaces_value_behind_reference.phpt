--TEST--
A null or boolean that is written through a reference is what is read back
--INI--
tusk.jit=eager
--FILE--
<?php
function pair($a, $b) { return [$a, $b]; }
function overwritten($first, $items) {
    $alias = &$first;
    [$alias, $first] = pair($kept[] = $items, null);
    return $alias;
}
function swap($value) { global $shared; $old = $shared; $shared = $value; return $old; }
function twice($flag) { return swap(swap($flag === 3)); }
$shared = "m";
for ($round = 0; $round < 14; $round++) echo json_encode([overwritten(1, [1, 2, 3]), twice($round)]);
--EXPECTF--
[null,false][null,false][null,false][null,true]%r(\[null,false\]){10}%r
