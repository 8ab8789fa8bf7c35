--TEST--
Empty matches advance, and callbacks may match again
--FILE--
<?php
echo preg_replace('/x*/u', '-', 'éxb'), ' ', preg_replace('/(a)(b)/', '${2}1\\1\\$1', 'ab'), "\n";
echo preg_replace_callback('/\w+/', fn($m) => preg_replace('/^./', '<$0>', $m[0]), 'one two'), "\n";
echo json_encode([preg_split('//', 'ab'), preg_split('/(,)/', 'a,,b,c', 2, PREG_SPLIT_DELIM_CAPTURE | PREG_SPLIT_NO_EMPTY)]), "\n";
--EXPECT--
-é--b- b1a$1
<o>ne <t>wo
[["","a","b",""],["a",",",",b,c"]]
