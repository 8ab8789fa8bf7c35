<?php

const DIRECTORY_SEPARATOR = '/';
const PATH_SEPARATOR = ':';
const PATHINFO_DIRNAME = 1;
const PATHINFO_BASENAME = 2;
const PATHINFO_EXTENSION = 4;
const PATHINFO_FILENAME = 8;
const PATHINFO_ALL = 15;

function basename(string $path, string $suffix = ""): string {}
function dirname(string $path, int $levels = 1): string {}
function pathinfo(string $path, int $flags = PATHINFO_ALL): array|string {}
function realpath(string $path): string|false {}
function stream_resolve_include_path(string $filename): string|false {}
function clearstatcache(bool $clear_realpath_cache = false, string $filename = ""): void {}
function realpath_cache_get(): array {}
function realpath_cache_size(): int {}
