--TEST--
ini_get_all gives the current values each time, in an array that may be changed
--FILE--
<?php
$first = ini_get_all(details: false);
ini_set('precision', '7');
unset($first['memory_limit']);
$first['mine'] = 1;
$second = ini_get_all();
var_dump($first['precision'], $second['precision']['local_value'], isset($second['memory_limit']), isset($second['mine']));
var_dump(array_keys(ini_get_all('pcre')));
--EXPECT--
string(2) "14"
string(1) "7"
bool(true)
bool(false)
array(3) {
  [0]=>
  string(20) "pcre.backtrack_limit"
  [1]=>
  string(8) "pcre.jit"
  [2]=>
  string(20) "pcre.recursion_limit"
}
