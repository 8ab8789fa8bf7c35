--TEST--
A value in a WeakMap does not keep its own key alive
--FILE--
<?php
$map = new WeakMap;
$key = new stdClass;
$map[$key] = [$key];
$weak = WeakReference::create($key);
gc_collect_cycles();
var_dump(count($map), $weak->get() === $key);
unset($key);
gc_collect_cycles();
var_dump(count($map), $weak->get());
?>
--EXPECT--
int(1)
bool(true)
int(0)
NULL
