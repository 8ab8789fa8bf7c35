--TEST--
Transactions and savepoints
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->query('CREATE OR REPLACE TABLE ledger (a INT)');
$db->begin_transaction(MYSQLI_TRANS_START_WITH_CONSISTENT_SNAPSHOT | MYSQLI_TRANS_START_READ_WRITE, 'named');
$db->query('INSERT ledger VALUES (1)');
show(fn() => [$db->savepoint('a'), $db->release_savepoint('a'), $db->commit(MYSQLI_TRANS_COR_AND_CHAIN)]);
$db->query('INSERT ledger VALUES (2)');
$db->rollback();
$db->autocommit(false);
$db->query('INSERT ledger VALUES (3)');
$db->close();
$db = connect();
show(fn() => $db->query('SELECT a FROM ledger')->fetch_all());
$db->begin_transaction(MYSQLI_TRANS_START_READ_ONLY);
show(fn() => $db->query('DELETE FROM ledger'));
--EXPECT--
[true,true,true]
[["1"]]
mysqli_sql_exception 1792: Cannot execute statement in a READ ONLY transaction
