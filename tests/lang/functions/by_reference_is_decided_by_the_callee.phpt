--TEST--
One call site passes by value or by reference
--FILE--
<?php
function keep($x) { $x++; }
function bump(&$x) { $x++; }
$a = ["n" => 0];
foreach (["keep", "bump", "keep"] as $f) $f($a["n"]);
var_dump($a["n"]);
--EXPECT--
int(1)
