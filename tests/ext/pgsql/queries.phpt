--TEST--
Queries take parameters, and a failure is a warning
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
show(fn() => pg_fetch_row(pg_query_params($db, 'SELECT $1::text, $2::int, $3::text', ["it's", 2, null])));
pg_prepare($db, 'double', 'SELECT 2 * $1::int');
show(fn() => pg_fetch_row(pg_execute($db, 'double', [21])));
show(fn() => [pg_execute($db, 'missing', []), pg_last_error($db)]);
pg_query($db, "DO $$ BEGIN RAISE NOTICE 'note'; END $$");
show(fn() => [pg_last_notice($db), pg_last_notice($db, PGSQL_NOTICE_CLEAR), pg_last_notice($db, PGSQL_NOTICE_ALL)]);
show(fn() => [pg_escape_string($db, "a'"), pg_escape_literal($db, "a'"), pg_escape_identifier($db, 'a"')]);
show(fn() => pg_unescape_bytea(pg_escape_bytea($db, "\0'")));
--EXPECTF--
["it's","2",null]
["42"]

Warning: pg_execute(): Query failed: ERROR:  prepared statement "missing" does not exist in %s on line %d
[false,"ERROR:  prepared statement \"missing\" does not exist"]
["NOTICE:  note",true,[]]
["a''","'a'''","\"a\"\"\""]
"\u0000'"
