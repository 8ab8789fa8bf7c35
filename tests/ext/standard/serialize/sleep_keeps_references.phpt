--TEST--
A property that __sleep names stays a reference
--FILE--
<?php
class Node { public $self; function __sleep() { return ['self']; } }
$node = new Node();
$alias = &$node->self;
$alias = $node;
unset($alias);
echo serialize($node), "\n";
--EXPECT--
O:4:"Node":1:{s:4:"self";R:1;}
