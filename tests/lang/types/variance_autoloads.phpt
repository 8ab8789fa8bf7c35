--TEST--
Variance checks autoload classes that extend the one being linked
--FILE--
<?php
spl_autoload_register(function ($name) {
    echo "load $name\n";
    if ($name === 'A') { class A { function m(): B {} } }
    if ($name === 'B') { class B extends A { function m(): C {} } }
    if ($name === 'C') { class C extends B {} }
});
var_dump(new B instanceof A, new C instanceof B);
--EXPECT--
load B
load A
load C
bool(true)
bool(true)
