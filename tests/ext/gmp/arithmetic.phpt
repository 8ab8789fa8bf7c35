--TEST--
GMP numbers convert, overload operators and serialize
--FILE--
<?php
$n = gmp_init('0x10') ** 20;
echo $n + 1, ' ', -$n % 7, ' ', $n >> 78, ' ', ~gmp_init(5), ' ', gmp_strval($n, -36), "\n";
echo implode(' ', gmp_div_qr(-7, 2, GMP_ROUND_MINUSINF)), ' ', gmp_powm(3, $n, 1000), ' ', gmp_invert(3, 7), "\n";
var_dump(bin2hex(gmp_export(258, 4, GMP_BIG_ENDIAN)), unserialize(serialize($n)) == $n, gmp_fact(21));
--EXPECT--
1208925819614629174706177 3 4 -6 5GV2RMA270X9HHJ4
-4 1 921 5
string(8) "00000102"
bool(true)
object(GMP)#3 (1) {
  ["num"]=>
  string(20) "51090942171709440000"
}
