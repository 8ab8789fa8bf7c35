--TEST--
The Serializable methods of SPL share the numbering
--FILE--
<?php
$list = new SplDoublyLinkedList;
$list[] = $list[] = new stdClass;
echo $text = $list->serialize(), "\n";
[$object, $copy] = unserialize('a:2:{i:0;O:8:"stdClass":0:{}i:1;C:19:"SplDoublyLinkedList":9:{i:0;:r:2;}}');
var_dump($copy[0] === $object);
?>
--EXPECT--
i:0;:O:8:"stdClass":0:{}:r:2;
bool(true)
