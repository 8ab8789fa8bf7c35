--TEST--
Native recursion in a fiber ends with an Error
--FILE--
<?php
function descend() { array_map('descend', [1]); }
try {
    (new Fiber('descend'))->start();
} catch (Error $error) {
    echo substr($error->getMessage(), 0, 23), "\n";
}
?>
--EXPECT--
Maximum call stack size
