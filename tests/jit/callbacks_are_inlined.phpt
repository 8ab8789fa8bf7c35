--TEST--
array_map and array_filter give the same with their closures inlined, also where an element is unexpected
--INI--
tusk.jit=eager
--FILE--
<?php
function doubled($items) { return array_map(fn ($x) => [$x * 2], $items); }
function above($items, $limit) { return array_filter($items, fn ($x) => $x > $limit); }
for ($round = 0; $round < 12; $round++) {
    doubled([1, 2, 3]);
    above([1, 2, 3], 1);
}
echo json_encode([doubled(["a" => 1, 5 => 2]), doubled([]), doubled([1, PHP_INT_MAX, "3"]), above([3, 1, 2.5], 2)]), "\n";
try {
    doubled([1, []]);
} catch (TypeError $e) {
    echo implode(" ", array_column($e->getTrace(), "function"));
}
--EXPECTF--
[{"a":[2],"5":[4]},[],[[2],[1.8446744073709552e+19],[6]],{"0":3,"2":2.5}]
{closure:doubled():2} array_map doubled
