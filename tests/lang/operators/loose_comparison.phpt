--TEST--
Loose comparison follows PHP 8
--FILE--
<?php
foreach ([[0, "a"], ["1", "01"], [null, false], [[], false], ["abc", "ABC"], [1.0, 1]] as [$a, $b]) {
    echo json_encode([$a == $b, $a === $b, $a <=> $b]), "\n";
}
--EXPECT--
[false,false,-1]
[true,false,0]
[true,false,0]
[true,false,0]
[false,false,1]
[true,false,0]
