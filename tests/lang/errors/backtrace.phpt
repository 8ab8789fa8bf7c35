--TEST--
A trace has builtins, callbacks and arguments
--FILE--
<?php
function thrower($x) { throw new Exception; }
try { array_map("thrower", [7]); } catch (Exception $e) {
    foreach ($e->getTrace() as $f) echo $f["function"], " ", $f["line"] ?? "internal", " ", json_encode($f["args"]), "\n";
}
--EXPECT--
thrower internal [7]
array_map 3 ["thrower",[7]]
