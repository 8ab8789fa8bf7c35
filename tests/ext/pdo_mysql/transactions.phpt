--TEST--
Transactions follow the server's state, and end with the connection
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect([Pdo\Mysql::ATTR_INIT_COMMAND => 'CREATE OR REPLACE TABLE ledger (id INT AUTO_INCREMENT PRIMARY KEY)']);
$db->beginTransaction();
show(fn() => [$db->exec('INSERT ledger VALUES (), ()'), $db->lastInsertId(), $db->inTransaction(), $db->commit()]);
show(fn() => $db->exec('INSERT ledger VALUES (1)'));
$db->beginTransaction();
$db->exec('DROP TABLE IF EXISTS missing');
show(fn() => [$db->getWarningCount(), $db->inTransaction()]);
$db->setAttribute(PDO::ATTR_AUTOCOMMIT, false);
$db->exec('DELETE FROM ledger');
$db = null;
show(fn() => rows(connect(), 'SELECT id FROM ledger FOR UPDATE'));
--EXPECT--
[2,"1",true,true]
PDOException 23000: SQLSTATE[23000]: Integrity constraint violation: 1062 Duplicate entry '1' for key 'PRIMARY'
[1,false]
[[1],[2]]
