--TEST--
Replies are read whether they come at once or late, and a signal does not end the wait
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$sum = 0;
for ($i = 1; $i <= 60; $i++) $sum += $db->query("SELECT $i + SLEEP(" . ($i % 20 < 10 ? 0 : 0.002) . ')')->fetch_column();
echo $sum, "\n";

pcntl_signal(SIGALRM, fn() => print("alarm\n"));
pcntl_alarm(1);
echo $db->query('SELECT 7 + SLEEP(1.2)')->fetch_column(), "\n";
pcntl_signal_dispatch();
--EXPECT--
1830
7
alarm
