--TEST--
Destructuring swaps, nests and binds references
--FILE--
<?php
[$a, $b] = [1, 2];
[$a, $b] = [$b, $a];
$data = ["p" => [3, 4]];
["p" => [, &$y]] = $data;
$y++;
echo json_encode([$a, $b, $data]), "\n";
--EXPECT--
[2,1,{"p":[3,5]}]
