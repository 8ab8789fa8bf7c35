--TEST--
Outer iterators compose, and pass unknown methods to the inner one
--FILE--
<?php
$tree = ['a' => 1, 'b' => ['c' => 2, 'd' => [3]], 'e' => 4];
echo implode("\n", iterator_to_array(new RecursiveTreeIterator(new RecursiveArrayIterator($tree)), false)), "\n";
$leaves = new RecursiveIteratorIterator(new RecursiveArrayIterator($tree));
$some = new LimitIterator(new CallbackFilterIterator($leaves, fn($number) => $number > 1), 0, 2);
foreach ($some as $key => $number) echo "$key=$number at depth ", $some->getDepth(), "\n";
--EXPECT--
|-1
|-Array
| |-2
| \-Array
|   \-3
\-4
c=2 at depth 1
0=3 at depth 2
