--TEST--
A copy of an array does not see later writes
--FILE--
<?php
$a = [1, [2]];
$b = $a;
$b[1][] = 3;
$a[] = 4;
echo json_encode([$a, $b]), "\n";
--EXPECT--
[[1,[2],4],[1,[2,3]]]
