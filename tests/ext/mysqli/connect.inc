<?php

function socket(): string
{
    return getenv('TUSK_TEST_MYSQL_SOCKET') ?: exit("Run this test through tests/with-mariadb.\n");
}

function connect(string $host = 'localhost'): mysqli
{
    return new mysqli($host, 'tusk', 'secret', 'test', null, socket());
}

/** Prints the result as JSON, or what was thrown. */
function show(Closure $action): void
{
    try {
        echo json_encode($action(), JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Throwable $error) {
        echo $error::class, " {$error->getCode()}: {$error->getMessage()}\n";
    }
}
