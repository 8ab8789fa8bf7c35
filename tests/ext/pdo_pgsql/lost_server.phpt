--TEST--
A lost connection is an error, and only a new persistent one replaces it
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect([PDO::ATTR_PERSISTENT => true]);
$pid = $db->getPid();
show(fn() => connect([PDO::ATTR_PERSISTENT => true])->getPid() === $pid);
connect()->exec("SELECT pg_terminate_backend($pid, 30000)");
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
show(fn() => [$db->query('SELECT 1'), $db->exec('SELECT 1'), $db->errorInfo()]);
show(fn() => rows(connect([PDO::ATTR_PERSISTENT => true]), "SELECT pg_backend_pid() <> $pid"));
--EXPECT--
true
[false,false,["HY000",7,"no connection to the server"]]
[[true]]
