--TEST--
Destructors run as counts reach zero, and globals go newest first
--FILE--
<?php
class D { function __construct(public $n) {} function __destruct() { echo $this->n, "\n"; } }
function f() { $a = new D("local 1"); $b = new D("local 2"); }
f();
new D("temporary");
$x = new D("global 1");
$y = new D("global 2");
--EXPECT--
local 1
local 2
temporary
global 2
global 1
