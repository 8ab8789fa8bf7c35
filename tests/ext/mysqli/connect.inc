<?php

require __DIR__ . '/../show.inc';

function socket(): string
{
    return getenv('TUSK_TEST_MYSQL_SOCKET') ?: exit("Run this test through tests/with-mariadb.\n");
}

function connect(string $host = 'localhost'): mysqli
{
    return new mysqli($host, 'tusk', 'secret', 'test', null, socket());
}
