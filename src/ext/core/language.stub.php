<?php

// A final underscore, which is dropped, lets a keyword name a function.
function clone_(object $object, array $withProperties = []): object {}
function exit_(string|int $status = 0): never {}
#[Alias('exit')]
function die_(string|int $status = 0): never {}

function func_num_args(): int {}
function func_get_arg(int $position): mixed {}
function func_get_args(): array {}
function get_defined_vars(): array {}

function strlen(string $string): int {}
function strcmp(string $string1, string $string2): int {}
function strncmp(string $string1, string $string2, int $length): int {}
function strcasecmp(string $string1, string $string2): int {}
function strncasecmp(string $string1, string $string2, int $length): int {}

function get_resource_type($resource): string {}
function get_resource_id($resource): int {}
function get_resources(?string $type = null): array {}
