--TEST--
A result too large for GMP is refused before it is computed
--FILE--
<?php
foreach ([fn() => gmp_pow(3, PHP_INT_MAX), fn() => gmp_init(1) << PHP_INT_MAX, fn() => gmp_fact(1 << 40), fn() => bcpow('7', '99999999999')] as $huge) {
    try {
        $huge();
    } catch (ValueError $e) {
        echo $e->getMessage(), "\n";
    }
}
echo gmp_pow(-1, PHP_INT_MAX), "\n";
--EXPECT--
The result would have more than 4294967296 bits
The result would have more than 4294967296 bits
The result would have more than 4294967296 bits
The result would have more than 4294967296 bits
-1
