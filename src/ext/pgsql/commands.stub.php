<?php

function pg_query($connection, string $query = UNKNOWN): PgSql\Result|false {}
#[Alias('pg_query')]
function pg_exec($connection, string $query = UNKNOWN): PgSql\Result|false {}
function pg_query_params($connection, $query, array $params = UNKNOWN): PgSql\Result|false {}
function pg_prepare($connection, string $statement_name, string $query = UNKNOWN): PgSql\Result|false {}
function pg_execute($connection, $statement_name, array $params = UNKNOWN): PgSql\Result|false {}
function pg_end_copy(?PgSql\Connection $connection = null): bool {}
function pg_put_line($connection, string $query = UNKNOWN): bool {}
function pg_copy_to(
    PgSql\Connection $connection,
    string $table_name,
    string $separator = "\t",
    string $null_as = "\\\\N",
): array|false {}
function pg_copy_from(
    PgSql\Connection $connection,
    string $table_name,
    Traversable|array $rows,
    string $separator = "\t",
    string $null_as = "\\\\N",
): bool {}
function pg_cancel_query(PgSql\Connection $connection): bool {}
function pg_connection_busy(PgSql\Connection $connection): bool {}
function pg_send_query(PgSql\Connection $connection, string $query): int|bool {}
function pg_send_query_params(PgSql\Connection $connection, string $query, array $params): int|bool {}
function pg_send_prepare(PgSql\Connection $connection, string $statement_name, string $query): int|bool {}
function pg_send_execute(PgSql\Connection $connection, string $statement_name, array $params): int|bool {}
function pg_get_result(PgSql\Connection $connection): PgSql\Result|false {}
function pg_get_notify(PgSql\Connection $connection, int $mode = PGSQL_ASSOC): array|false {}
function pg_consume_input(PgSql\Connection $connection): bool {}
function pg_flush(PgSql\Connection $connection): int|bool {}
function pg_change_password(PgSql\Connection $connection, string $user, #[SensitiveParameter] string $password): bool {}
function pg_put_copy_data(PgSql\Connection $connection, string $cmd): int {}
function pg_put_copy_end(PgSql\Connection $connection, ?string $error = null): int {}
