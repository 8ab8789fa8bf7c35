<?php

#[Native('MysqliResult'), NotCloneable]
class mysqli_result implements IteratorAggregate
{
    #[Virtual] public int $current_field;
    #[Virtual] public int $field_count;
    #[Virtual] public ?array $lengths;
    #[Virtual] public string|int $num_rows;
    #[Virtual] public int $type;

    public function __construct(mysqli $mysql, int $result_mode = MYSQLI_STORE_RESULT) {}
    #[Tentative, Alias('mysqli_result::free')]
    public function close(): void {}
    #[Tentative]
    public function free(): void {}
    #[Tentative]
    public function data_seek(int $offset): bool {}
    #[Tentative]
    public function fetch_field(): object|false {}
    #[Tentative]
    public function fetch_fields(): array {}
    #[Tentative]
    public function fetch_field_direct(int $index): object|false {}
    #[Tentative]
    public function fetch_all(int $mode = MYSQLI_NUM): array {}
    #[Tentative]
    public function fetch_array(int $mode = MYSQLI_BOTH): array|false|null {}
    #[Tentative]
    public function fetch_assoc(): array|false|null {}
    #[Tentative]
    public function fetch_object(string $class = "stdClass", array $constructor_args = []): object|false|null {}
    #[Tentative]
    public function fetch_row(): array|false|null {}
    public function fetch_column(int $column = 0): string|int|float|false|null {}
    #[Tentative]
    public function field_seek(int $index): true {}
    #[Tentative, Alias('mysqli_result::free')]
    public function free_result(): void {}
    public function getIterator(): Iterator {}
}

#[Alias('mysqli_result::data_seek')]
function mysqli_data_seek(mysqli_result $result, int $offset): bool {}
#[Alias('mysqli_result::fetch_field')]
function mysqli_fetch_field(mysqli_result $result): object|false {}
#[Alias('mysqli_result::fetch_fields')]
function mysqli_fetch_fields(mysqli_result $result): array {}
#[Alias('mysqli_result::fetch_field_direct')]
function mysqli_fetch_field_direct(mysqli_result $result, int $index): object|false {}
function mysqli_fetch_lengths(mysqli_result $result): array|false {}
#[Alias('mysqli_result::fetch_all')]
function mysqli_fetch_all(mysqli_result $result, int $mode = MYSQLI_NUM): array {}
#[Alias('mysqli_result::fetch_array')]
function mysqli_fetch_array(mysqli_result $result, int $mode = MYSQLI_BOTH): array|false|null {}
#[Alias('mysqli_result::fetch_assoc')]
function mysqli_fetch_assoc(mysqli_result $result): array|false|null {}
#[Alias('mysqli_result::fetch_object')]
function mysqli_fetch_object(
    mysqli_result $result,
    string $class = "stdClass",
    array $constructor_args = [],
): object|false|null {}
#[Alias('mysqli_result::fetch_row')]
function mysqli_fetch_row(mysqli_result $result): array|false|null {}
#[Alias('mysqli_result::fetch_column')]
function mysqli_fetch_column(mysqli_result $result, int $column = 0): string|int|float|false|null {}
#[Alias('mysqli_result::field_seek')]
function mysqli_field_seek(mysqli_result $result, int $index): true {}
function mysqli_field_tell(mysqli_result $result): int {}
#[Alias('mysqli_result::free')]
function mysqli_free_result(mysqli_result $result): void {}
function mysqli_num_fields(mysqli_result $result): int {}
function mysqli_num_rows(mysqli_result $result): string|int {}
