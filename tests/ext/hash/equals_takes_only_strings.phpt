--TEST--
hash_equals converts nothing
--FILE--
<?php
foreach ([0, null] as $guess) {
    try { hash_equals('0', $guess); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
hash_equals(): Argument #2 ($user_string) must be of type string, int given
hash_equals(): Argument #2 ($user_string) must be of type string, null given
