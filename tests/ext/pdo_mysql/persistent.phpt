--TEST--
A persistent connection is shared, rolled back with its last object, and replaced if it has died
--FILE--
<?php
require __DIR__ . '/connect.inc';

$options = [PDO::ATTR_PERSISTENT => true];
$db = connect($options);
[[$id]] = rows($db, 'SELECT CONNECTION_ID()');
$db->beginTransaction();
show(fn() => connect($options)->inTransaction());
$db = null;
$db = connect($options);
show(fn() => [$db->inTransaction(), rows($db, "SELECT CONNECTION_ID() = $id")]);
connect()->exec("KILL $id");
show(fn() => rows(connect($options), "SELECT CONNECTION_ID() = $id"));
--EXPECT--
true
[false,[[1]]]
[[0]]
