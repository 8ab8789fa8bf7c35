<?php


#[Native('Sqlite3Statement'), NotSerializable, NotCloneable]
class SQLite3Stmt
{
    private function __construct(SQLite3 $sqlite3, string $query) {}
    #[Tentative]
    public function bindParam(string|int $param, mixed &$var, int $type = SQLITE3_TEXT): bool {}
    #[Tentative]
    public function bindValue(string|int $param, mixed $value, int $type = SQLITE3_TEXT): bool {}
    #[Tentative]
    public function clear(): bool {}
    #[Tentative]
    public function close(): true {}
    #[Tentative]
    public function execute(): SQLite3Result|false {}
    #[Tentative]
    public function getSQL(bool $expand = false): string|false {}
    #[Tentative]
    public function paramCount(): int {}
    #[Tentative]
    public function readOnly(): bool {}
    #[Tentative]
    public function reset(): bool {}
    public function busy(): bool {}
}

#[Native('Sqlite3Result'), NotSerializable, NotCloneable]
class SQLite3Result
{
    private function __construct() {}
    #[Tentative]
    public function numColumns(): int {}
    #[Tentative]
    public function columnName(int $column): string|false {}
    #[Tentative]
    public function columnType(int $column): int|false {}
    #[Tentative]
    public function fetchArray(int $mode = SQLITE3_BOTH): array|false {}
    public function fetchAll(int $mode = SQLITE3_BOTH): array|false {}
    #[Tentative]
    public function reset(): bool {}
    #[Tentative]
    public function finalize(): true {}
}
