--TEST--
Strings are split, trimmed, padded and wrapped
--FILE--
<?php
echo json_encode([explode(',', 'a,b,c', 2), explode(',', 'a,b,c', -1), implode('-', [1, 2.5, 'x']), trim('abcxcba', 'a..c')]), "\n";
echo str_pad('x', 6, 'ab', STR_PAD_BOTH), ' ', str_increment('Zz'), ' ', str_decrement('100'), "\n";
echo wordwrap('A very long woooooooooooord.', 8, "\n", true), "\n";
echo strip_tags('<p>a<!-- b --><b class=">">c</b><?php echo 1 ?></p>', ['b']), "\n";
--EXPECT--
[["a","b,c"],["a","b"],"1-2.5-x","x"]
abxaba AAa 99
A very
long
wooooooo
ooooord.
a<b class="">c</b>
