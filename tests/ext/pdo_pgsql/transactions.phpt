--TEST--
An error aborts a transaction, and prepared statements are freed without harming one
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->exec('CREATE TEMPORARY TABLE t (id int PRIMARY KEY)');
$insert = $db->prepare('INSERT INTO t VALUES (?)');
$db->beginTransaction();
$insert->execute([1]);
show(fn() => $insert->execute([1]));
$insert = null;
show(fn() => [$db->inTransaction(), $db->rollBack(), rows($db, 'SELECT count(*) FROM t')]);

$db->beginTransaction();
for ($i = 0; $i < 1000; ++$i) {
    $statement = $db->prepare('INSERT INTO t VALUES (?)');
    $statement->execute([2 * $i]);
    $statement->execute([2 * $i + 1]);
}
$statement = null;
show(fn() => rows($db, 'SELECT count(*) < 200 FROM pg_prepared_statements'));
show(fn() => [$db->commit(), rows($db, 'SELECT count(*) FROM t')]);
--EXPECT--
PDOException 23505: SQLSTATE[23505]: Unique violation: 7 ERROR:  duplicate key value violates unique constraint "t_pkey"
DETAIL:  Key (id)=(1) already exists.
[true,true,[[0]]]
[[true]]
[true,[[2000]]]
