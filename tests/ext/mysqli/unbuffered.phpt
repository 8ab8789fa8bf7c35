--TEST--
An unbuffered result holds the connection until it is read or freed
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$other = $db->prepare('SELECT 1');
$result = $db->query('SELECT seq FROM seq_1_to_3', MYSQLI_USE_RESULT);
show(fn() => $result->fetch_row());
show(fn() => $db->query('SELECT 1'));
show(fn() => $result->data_seek(0));
show(fn() => [$result->fetch_all(), $result->num_rows]);
$result = $db->query('SELECT seq FROM seq_1_to_3', MYSQLI_USE_RESULT);
$result->free();
$result = $db->query('SELECT seq FROM seq_1_to_2', MYSQLI_USE_RESULT);
unset($other);
show(fn() => $result->fetch_all());
$result = $db->query('SELECT seq FROM seq_1_to_3', MYSQLI_USE_RESULT);
$db->close();
show(fn() => $result->fetch_row());
--EXPECT--
["1"]
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
Error 0: mysqli_result::data_seek() cannot be used in MYSQLI_USE_RESULT mode
[[["2"],["3"]],3]
[["1"],["2"]]
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
