--TEST--
Recursion takes no native stack
--FILE--
<?php
function depth($n) { return $n ? 1 + depth($n - 1) : 0; }
var_dump(depth(200000));
--EXPECT--
int(200000)
