--TEST--
Literal keys are added to arrays that share a key table, and none sees the keys of another
--INI--
tusk.jit=eager
--FILE--
<?php
function record($start, $has_mail) {
    $row = $start;
    $row["id"] = 1;
    $before = $row;
    if ($has_mail) $row["mail"] = 2;
    $row["name"] = 3;
    return [$row, $before, isset($before["name"]), $row["mail"] ?? null];
}
for ($round = 0; $round < 12; $round++) record([], false);
$emptied = ["name" => 0];
unset($emptied["name"]);
foreach ([[[], false], [[], true], [["name" => 0], true], [[7], false], [$emptied, false]] as $arguments)
    echo json_encode(record(...$arguments)), "\n";
--EXPECT--
[{"id":1,"name":3},{"id":1},false,null]
[{"id":1,"mail":2,"name":3},{"id":1},false,2]
[{"name":3,"id":1,"mail":2},{"name":0,"id":1},true,2]
[{"0":7,"id":1,"name":3},{"0":7,"id":1},false,null]
[{"id":1,"name":3},{"id":1},false,null]
