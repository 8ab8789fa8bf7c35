<?php

const COUNT_NORMAL = 0;
const COUNT_RECURSIVE = 1;

function count(Countable|array $value, int $mode = COUNT_NORMAL): int {}
#[Alias('count')]
function sizeof(Countable|array $value, int $mode = COUNT_NORMAL): int {}
function min(mixed $value, mixed ...$values): mixed {}
function max(mixed $value, mixed ...$values): mixed {}
function in_array(mixed $needle, array $haystack, bool $strict = false): bool {}
function array_search(mixed $needle, array $haystack, bool $strict = false): string|int|false {}
function array_key_exists($key, array $array): bool {}
#[Alias('array_key_exists')]
function key_exists($key, array $array): bool {}
function array_is_list(array $array): bool {}
function array_key_first(array $array): string|int|null {}
function array_key_last(array $array): string|int|null {}
function array_first(array $array): mixed {}
function array_last(array $array): mixed {}
function array_sum(array $array): int|float {}
function array_product(array $array): int|float {}
function array_count_values(array $array): array {}
