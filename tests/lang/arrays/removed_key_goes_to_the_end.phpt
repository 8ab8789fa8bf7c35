--TEST--
A key that is removed and added again goes to the end, also in a shared key table
--FILE--
<?php
function row() { return ["a" => 1, "b" => 2, "c" => 3]; }
$x = row();
unset($x["a"]);
$x["a"] = 4;
echo json_encode([$x, row()]), "\n";
--EXPECT--
[{"b":2,"c":3,"a":4},{"a":1,"b":2,"c":3}]
