--TEST--
printf pads, rounds and reorders
--FILE--
<?php
printf("%05d|%-6s|%'*8.2f|%+d|%x|%b|%e|%g|%c\n", -42, 'ab', 3.14159, 7, 255, 5, 12345.678, 1e-10, 65);
printf("%2\$s %1\$s %3\$*4\$d\n", 'a', 'b', 1, 4);
try { sprintf('%d %d', 1); } catch (ArgumentCountError $e) { echo $e->getMessage(), "\n"; }
echo json_encode(sscanf('age: 31 name: Al', 'age: %d name: %[A-Za-z] %s')), "\n";
--EXPECT--
-0042|ab    |****3.14|+7|ff|101|1.234568e+4|1.0e-10|A
b a    1
3 arguments are required, 2 given
[31,"Al",null]
