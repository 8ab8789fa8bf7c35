<?php

require __DIR__ . '/../show.inc';

function source(): string
{
    $host = getenv('TUSK_TEST_PGSQL_HOST') ?: exit("Run this test through tests/with-postgresql.\n");
    return "host=$host port=" . getenv('TUSK_TEST_PGSQL_PORT') . ' dbname=postgres user=tusk password=secret';
}

function connect(): PgSql\Connection
{
    return pg_connect(source(), PGSQL_CONNECT_FORCE_NEW);
}
