--TEST--
When the destructor of an operand throws, warm code does not assign the result
--INI--
tusk.jit=off
--FILE--
<?php
class Item {
    public $value = 1;
    function __destruct() { throw new Exception; }
}
$assigned = 0;
for ($i = 0; $i < 100; $i++) {
    $read = $tested = null;
    try { $read = (new Item)->value; } catch (Exception) {}
    try { $tested = (new Item) instanceof Item; } catch (Exception) {}
    $assigned += isset($read) + isset($tested);
}
var_dump($assigned);
?>
--EXPECT--
int(0)
