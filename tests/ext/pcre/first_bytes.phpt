--TEST--
A search is cut short only where no match can start
--FILE--
<?php
$cases = [
    ['/^k/i', 'K'], ['/^k/iu', "\u{212a}"], ["/^\u{212a}/iu", 'k'], ['/^a/', 'ba'], ['/^a/m', "b\na"], ['/a?/', ''],
    ['/[0-9]/', 'abc'], ['/[0-9]/', 'abc1'], ['/(?=x)/', 'ax'], ['/^#/u', "\xff"],
];
foreach ($cases as [$pattern, $subject]) echo json_encode(preg_match($pattern, $subject)), ' ';
echo preg_match('/b/A', 'ab', offset: 1), preg_match('/a/A', 'ab', offset: 1), preg_match('/a/', 'a', offset: 1), "\n";
--EXPECT--
1 1 1 0 1 1 0 1 1 false 100
