--TEST--
Errors throw, warn or are only recorded, as mysqli_report says
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
show(fn() => $db->query('SELECT * FROM missing'));
mysqli_report(MYSQLI_REPORT_ERROR);
show(fn() => $db->prepare('SELECT * FROM missing'));
(new mysqli_driver())->report_mode = MYSQLI_REPORT_OFF;
show(fn() => [$db->query('SELECT * FROM missing'), $db->errno, $db->sqlstate, $db->error_list, $db->affected_rows]);
show(fn() => [$db->query("DO CAST('x' AS INT)"), $db->errno, $db->warning_count, $db->get_warnings()->errno]);
$failed = @new mysqli('localhost', 'tusk', 'wrong', 'test', null, socket());
show(fn() => [$failed->connect_errno, mysqli_connect_error(), isset($failed->server_info), $failed->error ?? 'none']);
show(fn() => $failed->query('DO 1'));
show(fn() => mysqli_init()->query('DO 1'));
show(fn() => $db->errno = 1);
mysqli_report(MYSQLI_REPORT_ALL);
show(fn() => new mysqli('localhost', 'tusk', 'secret', 'test', null, socket() . '.missing'));
$db->query('CREATE TEMPORARY TABLE t (a INT)');
$db->query('INSERT t VALUES (1), (2)');
show(fn() => $db->query('SELECT a FROM t'));
--EXPECTF--
mysqli_sql_exception 1146: Table 'test.missing' doesn't exist

Warning: mysqli::prepare(): (42S02/1146): Table 'test.missing' doesn't exist in %s on line %d
false
[false,1146,"42S02",[{"errno":1146,"sqlstate":"42S02","error":"Table 'test.missing' doesn't exist"}],-1]
[true,0,1,1292]
[1045,"Access denied for user 'tusk'@'localhost' (using password: YES)",false,"none"]
Error 0: mysqli object is already closed
Error 0: mysqli object is not fully initialized
Error 0: Cannot write read-only property mysqli::$errno
mysqli_sql_exception 2002: No such file or directory
mysqli_sql_exception 0: No index used in query/prepared statement SELECT a FROM t
