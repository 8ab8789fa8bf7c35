<?php

function getenv(?string $name = null, bool $local_only = false): array|string|false {}
function putenv(string $assignment): bool {}
function php_sapi_name(): string|false {}
function phpversion(?string $extension = null): string|false {}
function php_uname(string $mode = "a"): string {}
function gethostname(): string|false {}
function getmypid(): int|false {}
function getmyuid(): int|false {}
function getmygid(): int|false {}
function getmyinode(): int|false {}
function getlastmod(): int|false {}
function get_current_user(): string {}
function sys_getloadavg(): array|false {}
function ftok(string $filename, string $project_id): int {}
function memory_get_usage(bool $real_usage = false): int {}
function memory_get_peak_usage(bool $real_usage = false): int {}
function memory_reset_peak_usage(): void {}
function error_log(
    string $message,
    int $message_type = 0,
    ?string $destination = null,
    ?string $additional_headers = null,
): bool {}
function error_get_last(): ?array {}
function error_clear_last(): void {}
