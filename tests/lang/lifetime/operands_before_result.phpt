--TEST--
Temporary operands are released before the variable that takes the result
--FILE--
<?php
function run() {
    $number = gmp_init(1);
    $number = gmp_init(2) + 1;
    var_dump(spl_object_id(new stdClass));
}
run();
--EXPECT--
int(1)
