--TEST--
Numeric strings, booleans and floats become integer keys
--FILE--
<?php
$a = [];
foreach (["7", "07", true, 2.0, "-0"] as $key) $a[$key] = 1;
var_dump(array_keys($a));
--EXPECT--
array(5) {
  [0]=>
  int(7)
  [1]=>
  string(2) "07"
  [2]=>
  int(1)
  [3]=>
  int(2)
  [4]=>
  string(2) "-0"
}
