--TEST--
A restored reference stays bound to the type of its property
--FILE--
<?php
class Box { protected int $count; public $alias; }
$box = unserialize('O:3:"Box":2:{s:5:"count";i:1;s:5:"alias";R:2;}');
try {
    $box->alias = 'many';
} catch (TypeError $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
Cannot assign string to reference held by property Box::$count of type int
