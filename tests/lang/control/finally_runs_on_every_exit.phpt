--TEST--
finally runs on return, break and throw
--FILE--
<?php
function f($how) {
    foreach ([1] as $_) {
        try {
            if ($how == "return") return "returned";
            if ($how == "break") break;
            throw new Exception("thrown");
        } finally { echo "finally, "; }
    }
    return "fell out";
}
foreach (["return", "break", "throw"] as $how) {
    try { echo f($how), "\n"; } catch (Exception $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
finally, returned
finally, fell out
finally, thrown
