--TEST--
A large object is written, read, exported and imported
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
pg_query($db, 'BEGIN');
$oid = pg_lo_create($db);
$lob = pg_lo_open($db, $oid, 'w');
show(fn() => [pg_lo_write($lob, 'large object'), pg_lo_seek($lob, 6, PGSQL_SEEK_SET), pg_lo_read($lob), pg_lo_tell($lob)]);
show(fn() => [pg_lo_truncate($lob, 5), pg_lo_close($lob)]);
$path = tempnam(sys_get_temp_dir(), 'lob');
pg_lo_export($db, $oid, $path);
show(fn() => pg_lo_read_all(pg_lo_open($db, pg_lo_import($db, $path), 'r')));
unlink($path);
show(fn() => [pg_lo_unlink($db, $oid), pg_lo_open($db, $oid, 'r')]);
--EXPECTF--
[12,true,"object",12]
[true,true]
large5

Warning: pg_lo_open(): Unable to open PostgreSQL large object in %s on line %d
[true,false]
