--TEST--
A sum in compiled code overflows to a float
--INI--
tusk.jit=eager
--FILE--
<?php
function grow(int $n) { $x = 1; for ($i = 0; $i < $n; $i++) $x += $x; return $x; }
for ($i = 0; $i < 20; $i++) grow(10);
var_dump(grow(62), grow(63));
--EXPECT--
int(4611686018427387904)
float(9.223372036854776E+18)
