--TEST--
A statement with a cursor lets other queries run between its rows
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$statement = $db->prepare('SELECT seq FROM seq_1_to_3');
$statement->attr_set(MYSQLI_STMT_ATTR_CURSOR_TYPE, MYSQLI_CURSOR_TYPE_READ_ONLY);
$statement->bind_result($n);
$statement->execute();
$statement->fetch();
$statement->execute();
while ($statement->fetch()) show(fn() => $db->query("SELECT $n * 2")->fetch_row());
$statement->execute();
show(fn() => $statement->get_result()->fetch_all());
--EXPECT--
["2"]
["4"]
["6"]
[[1],[2],[3]]
