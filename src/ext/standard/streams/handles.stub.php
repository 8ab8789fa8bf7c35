<?php

const SEEK_SET = 0;
const SEEK_CUR = 1;
const SEEK_END = 2;
const LOCK_SH = 1;
const LOCK_EX = 2;
const LOCK_UN = 3;
const LOCK_NB = 4;

function fopen(string $filename, string $mode, bool $use_include_path = false, $context = null) {}
function tmpfile() {}
function fclose($stream): bool {}
function feof($stream): bool {}
function fgetc($stream): string|false {}
function fgets($stream, ?int $length = null): string|false {}
function fread($stream, int $length): string|false {}
function fscanf($stream, string $format, mixed &...$vars): array|int|false|null {}
function fwrite($stream, string $data, ?int $length = null): int|false {}
#[Alias('fwrite')]
function fputs($stream, string $data, ?int $length = null): int|false {}
function fprintf($stream, string $format, mixed ...$values): int {}
function vfprintf($stream, string $format, array $values): int {}
function fpassthru($stream): int {}
function fflush($stream): bool {}
function fsync($stream): bool {}
function fdatasync($stream): bool {}
function ftruncate($stream, int $size): bool {}
function fseek($stream, int $offset, int $whence = SEEK_SET): int {}
function rewind($stream): bool {}
function ftell($stream): int|false {}
function flock($stream, int $operation, &$would_block = null): bool {}
function stream_get_contents($stream, ?int $length = null, int $offset = -1): string|false {}
function stream_get_line($stream, int $length, string $ending = ""): string|false {}
function stream_copy_to_stream($from, $to, ?int $length = null, int $offset = 0): int|false {}
