<?php

function strpos(string $haystack, string $needle, int $offset = 0): int|false {}
function stripos(string $haystack, string $needle, int $offset = 0): int|false {}
function strrpos(string $haystack, string $needle, int $offset = 0): int|false {}
function strripos(string $haystack, string $needle, int $offset = 0): int|false {}
function strstr(string $haystack, string $needle, bool $before_needle = false): string|false {}
#[Alias('strstr')]
function strchr(string $haystack, string $needle, bool $before_needle = false): string|false {}
function stristr(string $haystack, string $needle, bool $before_needle = false): string|false {}
function strrchr(string $haystack, string $needle, bool $before_needle = false): string|false {}
function str_contains(string $haystack, string $needle): bool {}
function str_starts_with(string $haystack, string $needle): bool {}
function str_ends_with(string $haystack, string $needle): bool {}
function strpbrk(string $string, string $characters): string|false {}
function strspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}
function strcspn(string $string, string $characters, int $offset = 0, ?int $length = null): int {}
function substr_count(string $haystack, string $needle, int $offset = 0, ?int $length = null): int {}
function substr_compare(
    string $haystack,
    string $needle,
    int $offset,
    ?int $length = null,
    bool $case_insensitive = false,
): int {}
function count_chars(string $string, int $mode = 0): array|string {}
function str_word_count(string $string, int $format = 0, ?string $characters = null): array|int {}
