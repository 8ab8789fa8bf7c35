--TEST--
A foreach by reference keeps its place across array_splice and array_unshift
--FILE--
<?php
$letters = ['a', 'b', 'c', 'd', 'e'];
foreach ($letters as &$letter) {
    echo $letter;
    if ($letter === 'b') array_splice($letters, 0, 3, ['x']);
    if ($letter === 'd') array_unshift($letters, 'y', 'z');
}
echo ' ', implode($letters), "\n";
--EXPECT--
abde yzxde
