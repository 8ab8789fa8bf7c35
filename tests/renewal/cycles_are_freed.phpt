--TEST--
Cycles, suspended generators and fibers leave no memory behind
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([], '
    $before = memory_get_usage();
    for ($i = 0; $i < 1000; $i++) { $a = new stdClass; $a->self = $a; $a->f = function () use ($a) {}; $all[] = $a; }
    $generator = (function () use ($all) { yield; })(); $generator->current();
    $fiber = new Fiber(function () use ($all) { Fiber::suspend(); }); $fiber->start();
    preg_match("/(?<name$i>a)/", "a", $found);
    echo $before < 100000 ? "little" : $before;
');
--EXPECTF--
little
