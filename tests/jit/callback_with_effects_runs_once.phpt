--TEST--
A callback of array_map that changes something runs once for each element, also when its types change
--INI--
tusk.jit=eager
--FILE--
<?php
class Counter {
    public $calls = 0;
    function count($x) { $this->calls++; return $x; }
}
function run($items, $counter) {
    $seen = 0;
    array_map(function ($x) use (&$seen) { $seen++; return $x + 1; }, $items);
    array_filter($items, fn ($x) => $counter->count($x) + 1);
    return $seen;
}
$counter = new Counter();
for ($round = 0, $seen = 0; $round < 20; $round++) $seen += run([1, 2, $round < 15 ? 3 : 0.5], $counter);
echo "$seen $counter->calls";
--EXPECT--
60 60
