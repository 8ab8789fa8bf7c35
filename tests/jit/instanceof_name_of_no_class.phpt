--TEST--
instanceof with a name in a variable is false until the class exists, and knows `self`
--INI--
tusk.jit=eager
--FILE--
<?php
class Node { function is($name) { return (int) ($this instanceof $name); } }
$node = new Node();
for ($round = 0; $round < 20; $round++) $node->is("NotYetDeclared") . $node->is("Node");
echo $node->is("NotYetDeclared"), $node->is("self"), $node->is("static"), $node->is("Tree");
class_alias("Node", "NotYetDeclared");
echo $node->is("NotYetDeclared");
--EXPECT--
01101
