--TEST--
Builtin objects are true, unless their class has casts of its own
--INI--
tusk.jit=eager
--FILE--
<?php
function truth($value) { return $value ? "y" : "n"; }
for ($round = 0; $round < 20; $round++) truth(new DateTime("2020-01-01"));
echo truth(new ArrayObject()), truth(new BcMath\Number(0)), truth(new BcMath\Number(2)), truth(simplexml_load_string("<a/>"));
--EXPECT--
ynyn
