--TEST--
Options take effect at connecting, and TLS that is asked for is never dropped
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = mysqli_init();
$db->options(MYSQLI_INIT_COMMAND, 'SET @a = 1');
$db->options(MYSQLI_INIT_COMMAND, 'SET @a = @a + 1');
$db->options(MYSQLI_SET_CHARSET_NAME, 'latin1');
ini_set('mysqli.default_socket', socket());
ini_set('mysqli.default_user', 'tusk');
$db->real_connect(password: 'secret', flags: MYSQLI_CLIENT_COMPRESS);
show(fn() => $db->query("SELECT @a, CHARSET(''), DATABASE()")->fetch_row());
show(fn() => [$db->change_user('tusk', 'secret', 'test'), $db->query("SELECT @a, CHARSET(''), DATABASE()")->fetch_row()]);
show(fn() => mysqli_init()->real_connect(password: 'secret', flags: MYSQLI_CLIENT_SSL));
--EXPECT--
["2","latin1",null]
[true,[null,"latin1","test"]]
mysqli_sql_exception 2002: Cannot connect to MySQL using SSL: the server does not offer it
