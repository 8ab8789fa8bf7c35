--TEST--
COPY reads and writes arrays and files, and stores nothing if its rows throw
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->exec('CREATE TEMPORARY TABLE t (a int, b text)');
show(fn() => [$db->copyFromArray('t', ["1\tx", "2\t\\N\n"]), $db->copyFromArray('t', ['none,3'], ',', 'none', 'b, a')]);
$path = tempnam(sys_get_temp_dir(), 'copy');
show(fn() => [$db->copyToFile('t', $path), $db->copyFromFile('t', $path), count(file($path))]);
unlink($path);
show(fn() => $db->copyFromFile('t', $path));
show(fn() => $db->copyFromArray('t', (function () {
    yield "4\ty";
    throw new Exception('no more');
})()));
show(fn() => $db->copyFromArray('t', ['x']));
show(fn() => $db->copyToArray('t', '|', '-'));
--EXPECT--
[true,true]
[true,true,3]
PDOException HY000: SQLSTATE[HY000]: General error: 7 Unable to open the file
Exception 0: no more
PDOException 22P02: SQLSTATE[22P02]: Invalid text representation: 7 ERROR:  invalid input syntax for type integer: "x"
CONTEXT:  COPY t, line 1, column a: "x"
["1|x\n","2|-\n","3|-\n","1|x\n","2|-\n","3|-\n"]
