<?php

const PGSQL_LIBPQ_VERSION = UNKNOWN;

function pg_connect(string $connection_string, int $flags = 0): PgSql\Connection|false {}
function pg_pconnect(string $connection_string, int $flags = 0): PgSql\Connection|false {}
function pg_connect_poll(PgSql\Connection $connection): int {}
function pg_close(?PgSql\Connection $connection = null): true {}
function pg_dbname(?PgSql\Connection $connection = null): string {}
function pg_last_error(?PgSql\Connection $connection = null): string {}
#[Deprecated(since: '8.0', message: 'use pg_last_error() instead')]
#[Alias('pg_last_error')]
function pg_errormessage(?PgSql\Connection $connection = null): string {}
function pg_options(?PgSql\Connection $connection = null): string {}
function pg_port(?PgSql\Connection $connection = null): string {}
function pg_tty(?PgSql\Connection $connection = null): string {}
function pg_host(?PgSql\Connection $connection = null): string {}
function pg_version(?PgSql\Connection $connection = null): array {}
function pg_jit(?PgSql\Connection $connection = null): array {}
function pg_parameter_status($connection, string $name = UNKNOWN): string|false {}
function pg_ping(?PgSql\Connection $connection = null): bool {}
function pg_last_notice(PgSql\Connection $connection, int $mode = PGSQL_NOTICE_LAST): array|string|bool {}
function pg_trace(
    string $filename,
    string $mode = "w",
    ?PgSql\Connection $connection = null,
    int $trace_mode = 0,
): bool {}
function pg_untrace(?PgSql\Connection $connection = null): true {}
function pg_set_error_verbosity($connection, int $verbosity = UNKNOWN): int|false {}
function pg_set_client_encoding($connection, string $encoding = UNKNOWN): int {}
#[Deprecated(since: '8.0', message: 'use pg_set_client_encoding() instead')]
#[Alias('pg_set_client_encoding')]
function pg_setclientencoding($connection, string $encoding = UNKNOWN): int {}
function pg_client_encoding(?PgSql\Connection $connection = null): string {}
#[Deprecated(since: '8.0', message: 'use pg_client_encoding() instead')]
#[Alias('pg_client_encoding')]
function pg_clientencoding(?PgSql\Connection $connection = null): string {}
function pg_escape_string($connection, string $string = UNKNOWN): string {}
function pg_escape_bytea($connection, string $string = UNKNOWN): string {}
function pg_unescape_bytea(string $string): string {}
function pg_escape_literal($connection, string $string = UNKNOWN): string|false {}
function pg_escape_identifier($connection, string $string = UNKNOWN): string|false {}
function pg_connection_status(PgSql\Connection $connection): int {}
function pg_transaction_status(PgSql\Connection $connection): int {}
function pg_connection_reset(PgSql\Connection $connection): bool {}
function pg_get_pid(PgSql\Connection $connection): int {}
function pg_socket(PgSql\Connection $connection) {}
function pg_set_error_context_visibility(PgSql\Connection $connection, int $visibility): int {}
function pg_socket_poll($socket, int $read, int $write, int $timeout = -1): int {}
