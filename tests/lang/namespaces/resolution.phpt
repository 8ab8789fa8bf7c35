--TEST--
Names resolve through imports and the current namespace
--FILE--
<?php
namespace A\B;
use X\{Y, Z as W};
use function strlen as size;
use const PHP_INT_SIZE as BYTES;
echo y::class, ' ', W\V::class, ' ', C::class, ' ', namespace\Y::class, ' ', \Y::class, ' ', size('abc'), BYTES, "\n";
--EXPECT--
X\Y X\Z\V A\B\C A\B\Y Y 38
