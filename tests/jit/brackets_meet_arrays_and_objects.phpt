--TEST--
A constant key that has met a record and then an object is compiled for the record
--INI--
tusk.jit=eager
--FILE--
<?php
function field($container) { return $container["x"]; }
function total(array $record) {
    for ($i = $sum = 0; $i < 20; $i++) $sum += field($record);
    return $sum;
}
echo field(["x" => 1, "y" => 2]), field(new ArrayObject(["x" => 2])), total(["x" => 1, "y" => 2]);
--EXPECT--
1220
