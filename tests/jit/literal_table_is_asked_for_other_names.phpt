--TEST--
A literal table finds its names whether or not they have a hash, and another table may take its place
--INI--
tusk.jit=eager
--FILE--
<?php
const SMALL = ["if" => 1, "else" => 2];
const LARGE = ["a" => 1, "bb" => 2, "cc" => 3, "dd" => 4, "ee" => 5, "ff" => 6, "gg" => 7, "hh" => null];
const MIXED = ["if" => 1, 12 => 2];
function in_each($name) { return (SMALL[$name] ?? 0) . (LARGE[$name] ?? 0) . (MIXED[$name] ?? 0); }
function has($table, $name) { return (int) isset($table[$name]); }
for ($round = 0; $round < 20; $round++) in_each("other") . has(LARGE, "other");
foreach (["if", "gg", "hh", "12", "", str_repeat("c", 2), strrev("esle")] as $name) echo in_each($name), has(LARGE, $name), " ";
echo has(SMALL, "if"), has(["x" => $round], "x");
--EXPECT--
1010 0701 0000 0020 0000 0301 2000 11
