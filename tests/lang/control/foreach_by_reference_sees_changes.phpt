--TEST--
A loop by reference follows its array as it grows and shrinks
--FILE--
<?php
$a = [1, 2, 3];
foreach ($a as $k => &$v) {
    if ($k == 0) { unset($a[1]); $a["new"] = 4; }
    $v *= 10;
}
echo json_encode($a), "\n";
--EXPECT--
{"0":10,"2":30,"new":40}
