--TEST--
The next index survives unset, follows negative keys and is reset by array_pop
--FILE--
<?php
$a = [1, 2, 3];
unset($a[2]);
$a[] = 4;
$b = [-5 => 1];
$b[] = 2;
$c = [1, 2];
array_pop($c);
$c[] = 3;
echo json_encode([$a, $b, $c]), "\n";
--EXPECT--
[{"0":1,"1":2,"3":4},{"-5":1,"-4":2},[1,3]]
