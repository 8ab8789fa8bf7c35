--TEST--
Types are named, tested and changed
--FILE--
<?php
echo gettype(1.0), ' ', get_debug_type(new class {}), "\n";
var_dump(intval('0b101', 0), intval('-0o17', 8), intval('z', 36), is_numeric('1e3 '), is_numeric('1e'));
$value = '12abc';
settype($value, 'int');
var_dump($value, is_callable(['A', 'b'], true, $name), $name, is_callable('missing'));
--EXPECT--
double class@anonymous
int(5)
int(0)
int(35)
bool(true)
bool(false)
int(12)
bool(true)
string(4) "A::b"
bool(false)
