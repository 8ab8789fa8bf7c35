--TEST--
array_splice keeps what precedes a long removed window
--FILE--
<?php
foreach ([[1, 2, []], [1, 4, []], [0, 4, ["x"]], [1, 3, ["x"]]] as [$offset, $length, $replacement]) {
    $list = range(1, $offset + $length + ($offset ? 0 : 1));
    array_splice($list, $offset, $length, $replacement);
    echo count($list), ":", implode(",", $list), "\n";
}
--EXPECT--
1:1
1:1
2:x,5
2:1,x
