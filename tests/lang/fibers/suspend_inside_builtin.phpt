--TEST--
A fiber suspends from a callback of a builtin and takes values and exceptions
--FILE--
<?php
$fiber = new Fiber(function (array $items) {
    try {
        return array_map(fn ($item) => Fiber::suspend($item), $items);
    } catch (Exception $exception) {
        return $exception->getMessage();
    }
});
var_dump($fiber->start(items: [1, 2]), $fiber->resume('a'), $fiber->throw(new Exception('stop')), $fiber->getReturn());
?>
--EXPECT--
int(1)
int(2)
NULL
string(4) "stop"
