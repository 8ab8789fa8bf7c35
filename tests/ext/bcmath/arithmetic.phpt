--TEST--
Results are cut off at the scale, and Number chooses its own
--FILE--
<?php
echo bcadd('0.1', '-.35', 1), ' ', bcmul('-0.01', '0.01', 2), ' ', bcdiv('2', '3', 5), ' ', bcmod('-5.5', '2', 1), "\n";
echo bcpow('1.5', '-3', 4), ' ', bcpowmod('-5', '3', '7'), ' ', bcsqrt('2', 20), ' ', bccomp('1.01', '1', 1), "\n";
foreach (RoundingMode::cases() as $mode) echo bcround('-2.5', 0, $mode), '/', bcround('149', -2, $mode), ';';
$n = new BcMath\Number('1.50');
echo "\n", $n / 3, ' ', 1 / $n, ' ', $n ** 2, ' ', $n->sqrt(), ' ', unserialize(serialize($n))->scale, "\n";
var_dump($n > '1.499', $n == 1);
--EXPECT--
-0.2 0.00 0.66666 -1.5
0.2962 -6 1.41421356237309504880 0
-3/100;-2/100;-2/100;-3/100;-2/100;-3/200;-3/100;-2/200;
0.50 0.6666666666 2.2500 1.224744871391 2
bool(true)
bool(false)
