--TEST--
Rounding follows the decimal that was written
--FILE--
<?php
foreach (RoundingMode::cases() as $mode) echo $mode->name, ' ', round(2.5, 0, $mode), ' ', round(-0.285, 2, $mode), "\n";
echo round(1250, -2), ' ', number_format(-1234567.891, 2), ' ', number_format(PHP_INT_MAX), ' ', number_format(-0.01), "\n";
var_dump(base_convert('zz', 36, 2), hexdec('ffffffffffffffff'), dechex(-1), abs(PHP_INT_MIN));
--EXPECT--
HalfAwayFromZero 3 -0.29
HalfTowardsZero 2 -0.28
HalfEven 2 -0.28
HalfOdd 3 -0.29
TowardsZero 2 -0.28
AwayFromZero 3 -0.29
NegativeInfinity 2 -0.29
PositiveInfinity 3 -0.28
1300 -1,234,567.89 9,223,372,036,854,775,807 0
string(11) "10100001111"
float(1.8446744073709552E+19)
string(16) "ffffffffffffffff"
float(9.223372036854776E+18)
