--TEST--
Integers and lengths of every size are written exactly
--FILE--
<?php
$wrong = 0;
for ($power = 0; $power <= 18; $power++) {
    foreach ([10 ** $power - 1, 10 ** $power, -(10 ** $power), intdiv(PHP_INT_MAX, 10 ** $power)] as $number) {
        $wrong += serialize($number) !== "i:$number;";
    }
}
for ($number = 0; $number < 200000000; $number += 9973) $wrong += serialize($number) !== "i:$number;";
for ($size = 0; $size < 130; $size++) {
    $text = substr(str_repeat('abcdefg', 20), 0, $size);
    $wrong += serialize($text) !== "s:$size:\"$text\";";
    $wrong += unserialize(serialize([$text => $text, 'end' => PHP_INT_MIN])) !== [$text => $text, 'end' => PHP_INT_MIN];
}
var_dump($wrong);
?>
--EXPECT--
int(0)
