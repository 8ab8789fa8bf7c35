--TEST--
The collector frees cycles made by constructors, closures and references
--FILE--
<?php
class Own { public $me; function __construct() { $this->me = $this; } }
new Own;
var_dump(gc_collect_cycles());
$a = [];
$a[] = &$a;
unset($a);
var_dump(gc_collect_cycles());
--EXPECT--
int(1)
int(1)
