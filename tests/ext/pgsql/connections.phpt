--TEST--
pg_connect gives the same connection again until it is closed
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = pg_connect(source());
show(fn() => [$db === pg_connect(source()), @pg_dbname(), pg_ping($db), pg_client_encoding($db), $db === connect()]);
pg_close($db);
show(fn() => pg_query($db, 'SELECT 1'));
show(fn() => pg_connect(source() . ' unknown=1'));
show(fn() => new PgSql\Connection());

$db = pg_connect(source(), PGSQL_CONNECT_ASYNC);
for ($state = PGSQL_POLLING_WRITING; $state !== PGSQL_POLLING_OK && $state !== PGSQL_POLLING_FAILED; ) {
    pg_socket_poll(pg_socket($db), (int) ($state === PGSQL_POLLING_READING), (int) ($state === PGSQL_POLLING_WRITING));
    $state = pg_connect_poll($db);
}
show(fn() => pg_connection_status($db) === PGSQL_CONNECTION_OK);
--EXPECTF--
[true,"postgres",true,"UTF8",false]
Error 0: PostgreSQL connection has already been closed

Warning: pg_connect(): Unable to connect to PostgreSQL server: invalid connection option "unknown" in %s on line %d
false
Error 0: Cannot directly construct PgSql\Connection, use pg_connect() or pg_pconnect() instead
true
