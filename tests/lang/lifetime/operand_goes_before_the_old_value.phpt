--TEST--
A temporary operand is released before the old value of the variable that takes the result
--FILE--
<?php
class Named {
    public $items = [1];
    function __construct(private string $name) {}
    function __destruct() { echo $this->name, " "; }
}
$x = new Named("old");
$x = new Named("object")->items;
$x = new Named("old");
$x = [new Named("element"), 2][1];
$x = new Named("old");
$x = (bool) new Named("cast");
--EXPECT--
object old element old cast old
