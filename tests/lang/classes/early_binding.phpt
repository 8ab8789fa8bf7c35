--TEST--
Only classes without interfaces and traits exist before their statement
--FILE--
<?php
var_dump(class_exists('Plain'), class_exists('Child'), class_exists('Counted'), class_exists('Orphan'));
class Plain {}
class Child extends Plain {}
class Counted implements Countable { function count(): int { return 0; } }
class Orphan extends Counted {}
--EXPECT--
bool(true)
bool(true)
bool(false)
bool(false)
