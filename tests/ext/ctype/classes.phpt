--TEST--
Every byte must be in the class
--FILE--
<?php
foreach (['alnum', 'alpha', 'cntrl', 'digit', 'graph', 'lower', 'print', 'punct', 'space', 'upper', 'xdigit'] as $class) {
    echo $class, ' ', count(array_filter(range(0, 255), fn($byte) => "ctype_$class"(chr($byte)))), "\n";
}
var_dump(ctype_digit(''), ctype_digit('12a'));
--EXPECT--
alnum 62
alpha 52
cntrl 33
digit 10
graph 94
lower 26
print 95
punct 32
space 6
upper 26
xdigit 22
bool(false)
bool(false)
