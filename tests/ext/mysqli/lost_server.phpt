--TEST--
A lost connection is an error, and is not opened again
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$statement = $db->prepare('SELECT 1');
$rows = connect();
$result = $rows->query("SELECT REPEAT('x', 1000) FROM seq_1_to_100000000", MYSQLI_USE_RESULT);
$admin = connect();
$admin->query("KILL $db->thread_id");
$admin->query("KILL $rows->thread_id");
while ($admin->query("SELECT 1 FROM information_schema.processlist WHERE id = $db->thread_id")->num_rows) usleep(1000);
show(fn() => $db->query('SELECT ' . str_repeat(' ', 1 << 20) . '1'));
show(fn() => $db->query('SELECT 1'));
show(fn() => $statement->execute());
try {
    while ($result->fetch_row());
} catch (mysqli_sql_exception) {
    echo "cut short\n";
}

$slow = mysqli_init();
$slow->options(MYSQLI_OPT_READ_TIMEOUT, 1);
$slow->real_connect('localhost', 'tusk', 'secret', 'test', null, socket());
show(fn() => $slow->query('DO SLEEP(5)'));
--EXPECT--
mysqli_sql_exception 2006: MySQL server has gone away
mysqli_sql_exception 2006: MySQL server has gone away
mysqli_sql_exception 2006: MySQL server has gone away
cut short
mysqli_sql_exception 2006: MySQL server has gone away
