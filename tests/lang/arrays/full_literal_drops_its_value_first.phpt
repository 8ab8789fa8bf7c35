--TEST--
When a literal has no next index, the value that did not fit is destroyed before the others
--FILE--
<?php
class Named {
    function __construct(public $name) {}
    function __destruct() { echo $this->name, " "; }
}
$key = PHP_INT_MAX;
try {
    [$key => new Named("first"), new Named("second")];
} catch (Error $e) {
    echo $e->getMessage();
}
--EXPECT--
second first Cannot add element to the array as the next element is already occupied
