--TEST--
A variable that is a reference only in some calls is written through when it is
--INI--
tusk.jit=eager
--FILE--
<?php
function bump(&$x) { $x++; }
function count_up($shares) {
    $n = 0;
    if ($shares) $alias = &$n;
    for ($i = 0; $i < 5; $i++) { $n += 2; if ($i == 3) bump($n); }
    return $alias ?? -$n;
}
for ($i = 0, $all = []; $i < 30; $i++) $all[count_up($i % 2)] = true;
echo implode(" ", array_keys($all));
--EXPECT--
-11 11
