--TEST--
goto leaves loops and runs finally
--FILE--
<?php
foreach ([1, 2] as $v) {
    try { goto out; } finally { echo "finally\n"; }
}
out: echo "out at $v\n";
--EXPECT--
finally
out at 1
