--TEST--
poll tells which queries have been answered
--FILE--
<?php
require __DIR__ . '/connect.inc';

[$slow, $fast, $idle] = [connect(), connect(), connect()];
$idle->query("DO GET_LOCK('gate', 0)");
$slow->query("SELECT GET_LOCK('gate', 30)", MYSQLI_ASYNC);
$fast->query('SELECT 2', MYSQLI_ASYNC);
$read = $error = $reject = [$slow, $fast, $idle];
echo mysqli::poll($read, $error, $reject, 30), "\n";
show(fn() => [$read === [$fast], $error, $reject === [$idle], $fast->reap_async_query()->fetch_row()]);
show(fn() => $slow->query('SELECT 1'));
$idle->close();
show(fn() => $slow->reap_async_query()->fetch_row());
--EXPECT--
1
[true,[],true,["2"]]
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
["1"]
