--TEST--
eval, compact and variable variables share a function's variables
--FILE--
<?php
function f() {
    $a = 1;
    eval('$a++; $b = 5;');
    $name = "b";
    $$name++;
    return compact("a", "b");
}
echo json_encode(f()), "\n";
--EXPECT--
{"a":2,"b":6}
