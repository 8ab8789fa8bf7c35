--TEST--
Integers, floats and booleans are native, and bytea is a stream
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->exec("CREATE TEMPORARY TABLE t (id serial, x float8, n numeric(4, 2), b bool, data bytea, s text)");
show(fn() => [$db->exec("INSERT INTO t VALUES (DEFAULT, 1, 2, true, 'ab', '')"), $db->lastInsertId('t_id_seq')]);
$statement = $db->query("SELECT *, NULL, '-Infinity'::float4 FROM t");
$row = $statement->fetch(PDO::FETCH_NUM);
$row[4] = stream_get_contents($row[4]);
var_export($row);
echo "\n";
show(fn() => array_slice($statement->getColumnMeta(2), 2));
$db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
show(fn() => rows($db, 'SELECT * FROM t'));
show(fn() => [$db->quote("a'b"), $db->quote("\0", PDO::PARAM_LOB), $db->escapeIdentifier('a"b')]);
--EXPECT--
[1,"1"]
array (
  0 => 1,
  1 => 1.0,
  2 => '2.00',
  3 => true,
  4 => 'ab',
  5 => '',
  6 => NULL,
  7 => -INF,
)
{"table":"t","native_type":"numeric","pdo_type":2,"name":"n","len":-1,"precision":262150}
[["1","1","2.00","1","ab",""]]
["'a''b'","'\\x00'","\"a\"\"b\""]
