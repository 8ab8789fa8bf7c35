--TEST--
A function in a namespace wins over the builtin of that name
--FILE--
<?php
namespace App;
eval('namespace App; function strlen($s) { return "own"; } function trim(&$s) { $s = "changed"; }');
$s = "abc";
trim($s);
var_dump(strlen("abc"), \strlen("abc"), $s);
--EXPECT--
string(3) "own"
int(3)
string(7) "changed"
