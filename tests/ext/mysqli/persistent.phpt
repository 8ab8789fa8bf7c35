--TEST--
A persistent link is used again with a fresh session, and replaced if it has died
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect('p:localhost');
$id = $db->thread_id;
$db->query('CREATE OR REPLACE TABLE kept (a INT)');
$db->query('CREATE TEMPORARY TABLE scratch (a INT)');
$db->query("SELECT @secret := 1, GET_LOCK('lock', 0)");
$db->set_charset('latin1');
$db->begin_transaction();
$db->query('INSERT kept VALUES (1)');
$db->select_db('mysql');
$statement = $db->prepare('SELECT 1');
$db->close();

$db = connect('p:localhost');
show(fn() => [$db->thread_id === $id, $db->character_set_name(), mysqli_get_links_stats()]);
show(fn() => $db->query("SELECT @secret, IS_FREE_LOCK('lock'), DATABASE(), COUNT(*), CHARSET('') FROM kept")->fetch_row());
show(fn() => $db->query('SELECT * FROM scratch'));
show(fn() => $statement->execute());
$db->close();

connect()->query("KILL $id");
show(fn() => connect('p:localhost')->query("SELECT CONNECTION_ID() <> $id")->fetch_row());
--EXPECT--
[true,"utf8mb4",{"total":1,"active_plinks":1,"cached_plinks":0}]
[null,"1","test","0","utf8mb4"]
mysqli_sql_exception 1146: Table 'test.scratch' doesn't exist
mysqli_sql_exception 2006: MySQL server has gone away
["1"]
