<?php

#[Native('MysqliObject'), NotCloneable]
class mysqli
{
    #[Virtual] public string|int $affected_rows;
    #[Virtual] public string $client_info;
    #[Virtual] public int $client_version;
    #[Virtual] public int $connect_errno;
    #[Virtual] public ?string $connect_error;
    #[Virtual] public int $errno;
    #[Virtual] public string $error;
    #[Virtual] public array $error_list;
    #[Virtual] public int $field_count;
    #[Virtual] public string $host_info;
    #[Virtual] public ?string $info;
    #[Virtual] public string|int $insert_id;
    #[Virtual] public string $server_info;
    #[Virtual] public int $server_version;
    #[Virtual] public string $sqlstate;
    #[Virtual] public int $protocol_version;
    #[Virtual] public int $thread_id;
    #[Virtual] public int $warning_count;

    public function __construct(
        ?string $hostname = null,
        ?string $username = null,
        #[SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ) {}
    #[Tentative]
    public function autocommit(bool $enable): bool {}
    #[Tentative]
    public function begin_transaction(int $flags = 0, ?string $name = null): bool {}
    #[Tentative]
    public function change_user(string $username, #[SensitiveParameter] string $password, ?string $database): bool {}
    #[Tentative]
    public function character_set_name(): string {}
    #[Tentative]
    public function close(): true {}
    #[Tentative]
    public function commit(int $flags = 0, ?string $name = null): bool {}
    #[Tentative]
    public function connect(
        ?string $hostname = null,
        ?string $username = null,
        #[SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
    ): bool {}
    #[Tentative]
    public function dump_debug_info(): bool {}
    #[Tentative]
    public function debug(string $options): true {}
    #[Tentative]
    public function get_charset(): ?object {}
    public function execute_query(string $query, ?array $params = null): mysqli_result|bool {}
    #[Deprecated(since: '8.1', message: 'use mysqli_get_client_info() instead')]
    #[Tentative]
    public function get_client_info(): string {}
    #[Tentative]
    public function get_server_info(): string {}
    #[Tentative]
    public function get_warnings(): mysqli_warning|false {}
    #[Deprecated(since: '8.1', message: 'replace calls to parent::init() with parent::__construct()')]
    public function init() {}
    #[Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
    #[Tentative]
    public function kill(int $process_id): bool {}
    #[Tentative]
    public function multi_query(string $query): bool {}
    #[Tentative]
    public function more_results(): bool {}
    #[Tentative]
    public function next_result(): bool {}
    #[Deprecated(
        since: '8.4',
        message: 'because the reconnect feature has been removed in PHP 8.2 and this method is now redundant',
    )]
    #[Tentative]
    public function ping(): bool {}
    #[Tentative]
    public static function poll(
        ?array &$read,
        ?array &$error,
        array &$reject,
        int $seconds,
        int $microseconds = 0,
    ): int|false {}
    #[Tentative]
    public function prepare(string $query): mysqli_stmt|false {}
    #[Tentative]
    public function query(string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}
    #[Tentative]
    public function real_connect(
        ?string $hostname = null,
        ?string $username = null,
        #[SensitiveParameter] ?string $password = null,
        ?string $database = null,
        ?int $port = null,
        ?string $socket = null,
        int $flags = 0,
    ): bool {}
    #[Tentative]
    public function real_escape_string(string $string): string {}
    #[Tentative]
    public function reap_async_query(): mysqli_result|bool {}
    #[Tentative, Alias('mysqli::real_escape_string')]
    public function escape_string(string $string): string {}
    #[Tentative]
    public function real_query(string $query): bool {}
    #[Tentative]
    public function release_savepoint(string $name): bool {}
    #[Tentative]
    public function rollback(int $flags = 0, ?string $name = null): bool {}
    #[Tentative]
    public function savepoint(string $name): bool {}
    #[Tentative]
    public function select_db(string $database): bool {}
    #[Tentative]
    public function set_charset(string $charset): bool {}
    #[Tentative]
    public function options(int $option, $value): bool {}
    #[Tentative, Alias('mysqli::options')]
    public function set_opt(int $option, $value): bool {}
    #[Tentative]
    public function ssl_set(
        ?string $key,
        ?string $certificate,
        ?string $ca_certificate,
        ?string $ca_path,
        ?string $cipher_algos,
    ): true {}
    #[Tentative]
    public function stat(): string|false {}
    #[Tentative]
    public function stmt_init(): mysqli_stmt|false {}
    #[Tentative]
    public function store_result(int $mode = 0): mysqli_result|false {}
    #[Tentative]
    public function thread_safe(): bool {}
    #[Tentative]
    public function use_result(): mysqli_result|false {}
    #[Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
    #[Tentative]
    public function refresh(int $flags): bool {}
}

function mysqli_affected_rows(mysqli $mysql): string|int {}
#[Alias('mysqli::autocommit')]
function mysqli_autocommit(mysqli $mysql, bool $enable): bool {}
#[Alias('mysqli::begin_transaction')]
function mysqli_begin_transaction(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
#[Alias('mysqli::change_user')]
function mysqli_change_user(
    mysqli $mysql,
    string $username,
    #[SensitiveParameter] string $password,
    ?string $database,
): bool {}
#[Alias('mysqli::character_set_name')]
function mysqli_character_set_name(mysqli $mysql): string {}
#[Alias('mysqli::close')]
function mysqli_close(mysqli $mysql): true {}
#[Alias('mysqli::commit')]
function mysqli_commit(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
function mysqli_connect(
    ?string $hostname = null,
    ?string $username = null,
    #[SensitiveParameter] ?string $password = null,
    ?string $database = null,
    ?int $port = null,
    ?string $socket = null,
): mysqli|false {}
function mysqli_connect_errno(): int {}
function mysqli_connect_error(): ?string {}
#[Alias('mysqli::dump_debug_info')]
function mysqli_dump_debug_info(mysqli $mysql): bool {}
function mysqli_debug(string $options): true {}
function mysqli_errno(mysqli $mysql): int {}
function mysqli_error(mysqli $mysql): string {}
function mysqli_error_list(mysqli $mysql): array {}
#[Alias('mysqli::execute_query')]
function mysqli_execute_query(mysqli $mysql, string $query, ?array $params = null): mysqli_result|bool {}
function mysqli_field_count(mysqli $mysql): int {}
#[Alias('mysqli::get_charset')]
function mysqli_get_charset(mysqli $mysql): ?object {}
function mysqli_get_client_info(?mysqli $mysql = null): string {}
function mysqli_get_client_version(): int {}
function mysqli_get_links_stats(): array {}
function mysqli_get_host_info(mysqli $mysql): string {}
function mysqli_get_proto_info(mysqli $mysql): int {}
#[Alias('mysqli::get_server_info')]
function mysqli_get_server_info(mysqli $mysql): string {}
function mysqli_get_server_version(mysqli $mysql): int {}
#[Alias('mysqli::get_warnings')]
function mysqli_get_warnings(mysqli $mysql): mysqli_warning|false {}
function mysqli_init(): mysqli|false {}
function mysqli_info(mysqli $mysql): ?string {}
function mysqli_insert_id(mysqli $mysql): string|int {}
#[Deprecated(since: '8.4', message: 'use KILL CONNECTION/QUERY SQL statement instead')]
#[Alias('mysqli::kill')]
function mysqli_kill(mysqli $mysql, int $process_id): bool {}
#[Alias('mysqli::more_results')]
function mysqli_more_results(mysqli $mysql): bool {}
#[Alias('mysqli::multi_query')]
function mysqli_multi_query(mysqli $mysql, string $query): bool {}
#[Alias('mysqli::next_result')]
function mysqli_next_result(mysqli $mysql): bool {}
#[Alias('mysqli::options')]
function mysqli_options(mysqli $mysql, int $option, $value): bool {}
#[Alias('mysqli::options')]
function mysqli_set_opt(mysqli $mysql, int $option, $value): bool {}
#[Deprecated(
    since: '8.4',
    message: 'because the reconnect feature has been removed in PHP 8.2 and this function is now redundant',
)]
#[Alias('mysqli::ping')]
function mysqli_ping(mysqli $mysql): bool {}
#[Alias('mysqli::poll')]
function mysqli_poll(?array &$read, ?array &$error, array &$reject, int $seconds, int $microseconds = 0): int|false {}
#[Alias('mysqli::prepare')]
function mysqli_prepare(mysqli $mysql, string $query): mysqli_stmt|false {}
#[Alias('mysqli::query')]
function mysqli_query(mysqli $mysql, string $query, int $result_mode = MYSQLI_STORE_RESULT): mysqli_result|bool {}
#[Alias('mysqli::real_connect')]
function mysqli_real_connect(
    mysqli $mysql,
    ?string $hostname = null,
    ?string $username = null,
    #[SensitiveParameter] ?string $password = null,
    ?string $database = null,
    ?int $port = null,
    ?string $socket = null,
    int $flags = 0,
): bool {}
#[Alias('mysqli::real_escape_string')]
function mysqli_real_escape_string(mysqli $mysql, string $string): string {}
#[Alias('mysqli::real_escape_string')]
function mysqli_escape_string(mysqli $mysql, string $string): string {}
#[Alias('mysqli::real_query')]
function mysqli_real_query(mysqli $mysql, string $query): bool {}
#[Alias('mysqli::reap_async_query')]
function mysqli_reap_async_query(mysqli $mysql): mysqli_result|bool {}
#[Alias('mysqli::release_savepoint')]
function mysqli_release_savepoint(mysqli $mysql, string $name): bool {}
#[Alias('mysqli::rollback')]
function mysqli_rollback(mysqli $mysql, int $flags = 0, ?string $name = null): bool {}
#[Alias('mysqli::savepoint')]
function mysqli_savepoint(mysqli $mysql, string $name): bool {}
#[Alias('mysqli::select_db')]
function mysqli_select_db(mysqli $mysql, string $database): bool {}
#[Alias('mysqli::set_charset')]
function mysqli_set_charset(mysqli $mysql, string $charset): bool {}
#[Alias('mysqli::stmt_init')]
function mysqli_stmt_init(mysqli $mysql): mysqli_stmt|false {}
function mysqli_sqlstate(mysqli $mysql): string {}
#[Alias('mysqli::ssl_set')]
function mysqli_ssl_set(
    mysqli $mysql,
    ?string $key,
    ?string $certificate,
    ?string $ca_certificate,
    ?string $ca_path,
    ?string $cipher_algos,
): true {}
#[Alias('mysqli::stat')]
function mysqli_stat(mysqli $mysql): string|false {}
#[Alias('mysqli::store_result')]
function mysqli_store_result(mysqli $mysql, int $mode = 0): mysqli_result|false {}
function mysqli_thread_id(mysqli $mysql): int {}
function mysqli_thread_safe(): bool {}
#[Alias('mysqli::use_result')]
function mysqli_use_result(mysqli $mysql): mysqli_result|false {}
function mysqli_warning_count(mysqli $mysql): int {}
#[Deprecated(since: '8.4', message: 'use FLUSH SQL statement instead')]
#[Alias('mysqli::refresh')]
function mysqli_refresh(mysqli $mysql, int $flags): bool {}
