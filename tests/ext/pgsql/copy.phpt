--TEST--
COPY takes an array, or lines one at a time
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
pg_query($db, 'CREATE TEMPORARY TABLE t (a int, b text)');
show(fn() => pg_copy_from($db, 't', ['1,x', "2,-\n"], ',', '-'));
pg_query($db, 'COPY t FROM STDIN');
show(fn() => [pg_put_line($db, "3\ty\n"), pg_end_copy($db), pg_copy_to($db, 't')]);
--EXPECT--
true
[true,true,["1\tx\n","2\t\\N\n","3\ty\n"]]
