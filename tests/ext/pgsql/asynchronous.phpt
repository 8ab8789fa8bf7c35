--TEST--
A query is sent, and its results are collected or cancelled
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
pg_send_query($db, 'SELECT 1; SELECT 1 / 0');
show(fn() => pg_fetch_row(pg_get_result($db)));
show(fn() => [pg_result_error_field(pg_get_result($db), PGSQL_DIAG_SQLSTATE), pg_get_result($db)]);
pg_send_query_params($db, 'SELECT pg_sleep($1)', [2]);
show(fn() => [pg_connection_busy($db), pg_cancel_query($db), pg_transaction_status($db)]);
pg_query($db, "LISTEN news; NOTIFY news, 'hello'");
show(fn() => [pg_get_notify($db)['payload'], pg_get_notify($db)]);
--EXPECT--
["1"]
["22012",false]
[true,true,0]
["hello",false]
