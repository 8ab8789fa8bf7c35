<?php

require __DIR__ . '/../show.inc';

function connect(array $options = [], string $more = ''): PDO
{
    $socket = getenv('TUSK_TEST_MYSQL_SOCKET') ?: exit("Run this test through tests/with-mariadb.\n");
    return PDO::connect("mysql:unix_socket=$socket;dbname=test$more", 'tusk', 'secret', $options);
}

function rows(PDO $db, string $sql, ?array $parameters = null): array
{
    $statement = $db->prepare($sql);
    $statement->execute($parameters);
    return $statement->fetchAll(PDO::FETCH_NUM);
}
