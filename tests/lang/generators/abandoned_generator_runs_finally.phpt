--TEST--
Dropping a suspended generator runs its finally
--FILE--
<?php
function g() { try { yield 1; } finally { echo "finally\n"; } }
foreach (g() as $_) break;
echo "after\n";
--EXPECT--
finally
after
