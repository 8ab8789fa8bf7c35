<?php

final class mysqli_sql_exception extends RuntimeException
{
    protected string $sqlstate = '00000';

    public function getSqlState(): string {}
}

#[Native('MysqliDriver'), NotCloneable]
final class mysqli_driver
{
    #[Virtual] public string $client_info;
    #[Virtual] public int $client_version;
    #[Virtual] public int $driver_version;
    #[Virtual] public int $report_mode;
}

#[Native('MysqliWarning'), NotCloneable]
final class mysqli_warning
{
    #[Virtual] public string $message;
    #[Virtual] public string $sqlstate;
    #[Virtual] public int $errno;

    private function __construct() {}
    public function next(): bool {}
}

function mysqli_report(int $flags): true {}
