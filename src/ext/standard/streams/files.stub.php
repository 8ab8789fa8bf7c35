<?php

const FILE_USE_INCLUDE_PATH = 1;
const FILE_IGNORE_NEW_LINES = 2;
const FILE_SKIP_EMPTY_LINES = 4;
const FILE_APPEND = 8;
const FILE_NO_DEFAULT_CONTEXT = 16;
#[Deprecated(since: '8.1', message: 'as the constant has no effect')]
const FILE_TEXT = 0;
#[Deprecated(since: '8.1', message: 'as the constant has no effect')]
const FILE_BINARY = 0;

function file_get_contents(
    string $filename,
    bool $use_include_path = false,
    $context = null,
    int $offset = 0,
    ?int $length = null,
): string|false {}
function file_put_contents(string $filename, mixed $data, int $flags = 0, $context = null): int|false {}
function file(string $filename, int $flags = 0, $context = null): array|false {}
function readfile(string $filename, bool $use_include_path = false, $context = null): int|false {}
function copy(string $from, string $to, $context = null): bool {}
function rename(string $from, string $to, $context = null): bool {}
function unlink(string $filename, $context = null): bool {}
function tempnam(string $directory, string $prefix): string|false {}
function sys_get_temp_dir(): string {}
function touch(string $filename, ?int $mtime = null, ?int $atime = null): bool {}
function chmod(string $filename, int $permissions): bool {}
function chown(string $filename, string|int $user): bool {}
function chgrp(string $filename, string|int $group): bool {}
function lchown(string $filename, string|int $user): bool {}
function lchgrp(string $filename, string|int $group): bool {}
function umask(?int $mask = null): int {}
function link(string $target, string $link): bool {}
function symlink(string $target, string $link): bool {}
function readlink(string $path): string|false {}
