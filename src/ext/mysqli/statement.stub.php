<?php

#[Native('MysqliStatement'), NotCloneable]
class mysqli_stmt
{
    #[Virtual] public string|int $affected_rows;
    #[Virtual] public string|int $insert_id;
    #[Virtual] public string|int $num_rows;
    #[Virtual] public int $param_count;
    #[Virtual] public int $field_count;
    #[Virtual] public int $errno;
    #[Virtual] public string $error;
    #[Virtual] public array $error_list;
    #[Virtual] public string $sqlstate;
    #[Virtual] public int $id;

    public function __construct(mysqli $mysql, ?string $query = null) {}
    #[Tentative]
    public function attr_get(int $attribute): int {}
    #[Tentative]
    public function attr_set(int $attribute, int $value): bool {}
    #[Tentative]
    public function bind_param(string $types, mixed &...$vars): bool {}
    #[Tentative]
    public function bind_result(mixed &...$vars): bool {}
    #[Tentative]
    public function close(): true {}
    #[Tentative]
    public function data_seek(int $offset): void {}
    #[Tentative]
    public function execute(?array $params = null): bool {}
    #[Tentative]
    public function fetch(): ?bool {}
    #[Tentative]
    public function get_warnings(): mysqli_warning|false {}
    #[Tentative]
    public function result_metadata(): mysqli_result|false {}
    #[Tentative]
    public function more_results(): bool {}
    #[Tentative]
    public function next_result(): bool {}
    #[Tentative]
    public function num_rows(): string|int {}
    #[Tentative]
    public function send_long_data(int $param_num, string $data): bool {}
    #[Tentative]
    public function free_result(): void {}
    #[Tentative]
    public function reset(): bool {}
    #[Tentative]
    public function prepare(string $query): bool {}
    #[Tentative]
    public function store_result(): bool {}
    #[Tentative]
    public function get_result(): mysqli_result|false {}
}

#[Alias('mysqli_stmt::execute')]
function mysqli_stmt_execute(mysqli_stmt $statement, ?array $params = null): bool {}
#[Deprecated(since: '8.5', message: 'use mysqli_stmt_execute() instead')]
#[Alias('mysqli_stmt::execute')]
function mysqli_execute(mysqli_stmt $statement, ?array $params = null): bool {}
function mysqli_stmt_affected_rows(mysqli_stmt $statement): string|int {}
#[Alias('mysqli_stmt::attr_get')]
function mysqli_stmt_attr_get(mysqli_stmt $statement, int $attribute): int {}
#[Alias('mysqli_stmt::attr_set')]
function mysqli_stmt_attr_set(mysqli_stmt $statement, int $attribute, int $value): bool {}
#[Alias('mysqli_stmt::bind_param')]
function mysqli_stmt_bind_param(mysqli_stmt $statement, string $types, mixed &...$vars): bool {}
#[Alias('mysqli_stmt::bind_result')]
function mysqli_stmt_bind_result(mysqli_stmt $statement, mixed &...$vars): bool {}
#[Alias('mysqli_stmt::close')]
function mysqli_stmt_close(mysqli_stmt $statement): true {}
#[Alias('mysqli_stmt::data_seek')]
function mysqli_stmt_data_seek(mysqli_stmt $statement, int $offset): void {}
function mysqli_stmt_errno(mysqli_stmt $statement): int {}
function mysqli_stmt_error(mysqli_stmt $statement): string {}
function mysqli_stmt_error_list(mysqli_stmt $statement): array {}
#[Alias('mysqli_stmt::fetch')]
function mysqli_stmt_fetch(mysqli_stmt $statement): ?bool {}
function mysqli_stmt_field_count(mysqli_stmt $statement): int {}
#[Alias('mysqli_stmt::free_result')]
function mysqli_stmt_free_result(mysqli_stmt $statement): void {}
#[Alias('mysqli_stmt::get_result')]
function mysqli_stmt_get_result(mysqli_stmt $statement): mysqli_result|false {}
#[Alias('mysqli_stmt::get_warnings')]
function mysqli_stmt_get_warnings(mysqli_stmt $statement): mysqli_warning|false {}
function mysqli_stmt_insert_id(mysqli_stmt $statement): string|int {}
#[Alias('mysqli_stmt::more_results')]
function mysqli_stmt_more_results(mysqli_stmt $statement): bool {}
#[Alias('mysqli_stmt::next_result')]
function mysqli_stmt_next_result(mysqli_stmt $statement): bool {}
#[Alias('mysqli_stmt::num_rows')]
function mysqli_stmt_num_rows(mysqli_stmt $statement): string|int {}
function mysqli_stmt_param_count(mysqli_stmt $statement): int {}
#[Alias('mysqli_stmt::prepare')]
function mysqli_stmt_prepare(mysqli_stmt $statement, string $query): bool {}
#[Alias('mysqli_stmt::reset')]
function mysqli_stmt_reset(mysqli_stmt $statement): bool {}
#[Alias('mysqli_stmt::result_metadata')]
function mysqli_stmt_result_metadata(mysqli_stmt $statement): mysqli_result|false {}
#[Alias('mysqli_stmt::send_long_data')]
function mysqli_stmt_send_long_data(mysqli_stmt $statement, int $param_num, string $data): bool {}
#[Alias('mysqli_stmt::store_result')]
function mysqli_stmt_store_result(mysqli_stmt $statement): bool {}
function mysqli_stmt_sqlstate(mysqli_stmt $statement): string {}
