--TEST--
A statement gives dates and times as a query does
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->query("SET sql_mode = ''");
$db->query('CREATE TEMPORARY TABLE t (d DATE, a DATETIME, b DATETIME(2), c TIMESTAMP(6) NULL, t TIME(1), y YEAR)');
$db->query("INSERT t VALUES ('0001-02-03', '9999-12-31 23:59:59', '2020-01-02 00:00:00.07', '2020-01-02 03:04:05.000006',
    '-838:59:58.5', 2020), (0, 0, 0, 0, 0, 0), (NULL, NULL, NULL, NULL, NULL, NULL)");
show(fn() => $db->execute_query('SELECT * FROM t')->fetch_all());
show(fn() => $db->execute_query('SELECT * FROM t')->fetch_all() === $db->query('SELECT * FROM t')->fetch_all());
--EXPECT--
[["0001-02-03","9999-12-31 23:59:59","2020-01-02 00:00:00.07","2020-01-02 03:04:05.000006","-838:59:58.5","2020"],["0000-00-00","0000-00-00 00:00:00","0000-00-00 00:00:00.00","0000-00-00 00:00:00.000000","00:00:00.0","0000"],[null,null,null,null,null,null]]
true
