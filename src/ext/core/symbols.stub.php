<?php

function define(string $constant_name, mixed $value, bool $case_insensitive = false): bool {}
function defined(string $constant_name): bool {}
function constant(string $name): mixed {}
function function_exists(string $function): bool {}
function get_defined_functions(bool $exclude_disabled = true): array {}
function get_defined_constants(bool $categorize = false): array {}
function get_included_files(): array {}
#[Alias('get_included_files')]
function get_required_files(): array {}
function get_loaded_extensions(bool $zend_extensions = false): array {}
function extension_loaded(string $extension): bool {}
function get_extension_funcs(string $extension): array|false {}
function zend_version(): string {}
