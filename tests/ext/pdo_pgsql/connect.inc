<?php

require __DIR__ . '/../show.inc';

function connect(array $options = []): Pdo\Pgsql
{
    $host = getenv('TUSK_TEST_PGSQL_HOST') ?: exit("Run this test through tests/with-postgresql.\n");
    $port = getenv('TUSK_TEST_PGSQL_PORT');
    return PDO::connect("pgsql:host=$host;port=$port;dbname=postgres", 'tusk', 'secret', $options);
}

function rows(PDO $db, string $sql, ?array $parameters = null): array
{
    $statement = $db->prepare($sql);
    $statement->execute($parameters);
    return $statement->fetchAll(PDO::FETCH_NUM);
}
