<?php


#[Native('PdoStatement'), NotSerializable, NotCloneable]
class PDOStatement implements IteratorAggregate
{
    public string $queryString;

    #[Tentative]
    public function bindColumn(
        string|int $column,
        mixed &$var,
        int $type = PDO::PARAM_STR,
        int $maxLength = 0,
        mixed $driverOptions = null,
    ): bool {}
    #[Tentative]
    public function bindParam(
        string|int $param,
        mixed &$var,
        int $type = PDO::PARAM_STR,
        int $maxLength = 0,
        mixed $driverOptions = null,
    ): bool {}
    #[Tentative]
    public function bindValue(string|int $param, mixed $value, int $type = PDO::PARAM_STR): bool {}
    #[Tentative]
    public function closeCursor(): bool {}
    #[Tentative]
    public function columnCount(): int {}
    #[Tentative]
    public function debugDumpParams(): ?bool {}
    #[Tentative]
    public function errorCode(): ?string {}
    #[Tentative]
    public function errorInfo(): array {}
    #[Tentative]
    public function execute(?array $params = null): bool {}
    #[Tentative]
    public function fetch(
        int $mode = PDO::FETCH_DEFAULT,
        int $cursorOrientation = PDO::FETCH_ORI_NEXT,
        int $cursorOffset = 0,
    ): mixed {}
    #[Tentative]
    public function fetchAll(int $mode = PDO::FETCH_DEFAULT, mixed ...$args): array {}
    #[Tentative]
    public function fetchColumn(int $column = 0): mixed {}
    #[Tentative]
    public function fetchObject(?string $class = "stdClass", array $constructorArgs = []): object|false {}
    #[Tentative]
    public function getAttribute(int $name): mixed {}
    #[Tentative]
    public function getColumnMeta(int $column): array|false {}
    #[Tentative]
    public function nextRowset(): bool {}
    #[Tentative]
    public function rowCount(): int {}
    #[Tentative]
    public function setAttribute(int $attribute, mixed $value): bool {}
    #[Tentative]
    public function setFetchMode(int $mode, mixed ...$args): true {}
    public function getIterator(): Iterator {}
}
