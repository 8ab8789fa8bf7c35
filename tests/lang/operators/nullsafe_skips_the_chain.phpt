--TEST--
A null skips the rest of the chain and its arguments
--FILE--
<?php
$none = null;
var_dump($none?->a(print "no")->b[1], isset($none?->a->b));
--EXPECT--
NULL
bool(false)
