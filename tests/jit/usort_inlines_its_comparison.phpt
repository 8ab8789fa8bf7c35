--TEST--
usort gives the same with its closure inlined, also where an element or an answer is unexpected
--INI--
tusk.jit=eager
--FILE--
<?php
function by_first($rows) { usort($rows, fn ($a, $b) => $a[0] <=> $b[0]); return $rows; }
function by_difference(&$items) { return usort($items, fn ($a, $b) => $a - $b); }
for ($round = 0; $round < 12; $round++) {
    by_first([[2], [1]]);
    $items = [3, 1, 2];
    by_difference($items);
}
$rows = array_map(fn ($i) => [$i * 7 % 5, $i], range(0, 39));
$stable = $rows;
sort($stable);
var_dump(by_first($rows) === $stable);
echo json_encode([by_first([]), by_first(["k" => [1]]), by_first([5 => ["b"], 2 => ["a"]])]), "\n";
$shared = 9;
$items = [4.5, &$shared, 1];
var_dump(by_difference($items));
$shared = 10;
echo json_encode($items), "\n";
try {
    $items = [2, 1, []];
    by_difference($items);
} catch (TypeError $e) {
    echo $e->getTrace()[1]["function"], json_encode($items);
}
--EXPECT--
bool(true)
[[],[[1]],[["a"],["b"]]]
bool(true)
[1,4.5,10]
usort[2,1,[]]
