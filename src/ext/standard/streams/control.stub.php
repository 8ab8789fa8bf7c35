<?php

const STREAM_OPTION_BLOCKING = 1;
const STREAM_OPTION_READ_TIMEOUT = 4;
const STREAM_OPTION_READ_BUFFER = 2;
const STREAM_OPTION_WRITE_BUFFER = 3;
const STREAM_BUFFER_NONE = 0;
const STREAM_BUFFER_LINE = 1;
const STREAM_BUFFER_FULL = 2;

function stream_get_meta_data($stream): array {}
#[Alias('stream_get_meta_data')]
function socket_get_status($stream): array {}
function stream_supports_lock($stream): bool {}
function stream_is_local($stream): bool {}
function stream_isatty($stream): bool {}
function stream_set_blocking($stream, bool $enable): bool {}
#[Alias('stream_set_blocking')]
function socket_set_blocking($stream, bool $enable): bool {}
function stream_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}
#[Deprecated(since: '8.5', message: 'use stream_set_timeout() instead')]
#[Alias('stream_set_timeout')]
function socket_set_timeout($stream, int $seconds, int $microseconds = 0): bool {}
function stream_set_read_buffer($stream, int $size): int {}
function stream_set_write_buffer($stream, int $size): int {}
#[Alias('stream_set_write_buffer')]
function set_file_buffer($stream, int $size): int {}
function stream_set_chunk_size($stream, int $size): int {}
function stream_select(
    ?array &$read,
    ?array &$write,
    ?array &$except,
    ?int $seconds,
    ?int $microseconds = null,
): int|false {}
