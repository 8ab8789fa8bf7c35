--TEST--
An accessor that runs without a frame still reports a missing value
--FILE--
<?php
class A { public int $x = 1; function x(): int { return $this->x; } }
$a = new A;
for ($i = 0; $i < 4; $i++) {
    if ($i == 3) unset($a->x);
    try { echo $a->x(), "\n"; } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
1
1
1
Typed property A::$x must not be accessed before initialization
