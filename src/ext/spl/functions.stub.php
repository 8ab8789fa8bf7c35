<?php

function class_implements($object_or_class, bool $autoload = true): array|false {}
function class_parents($object_or_class, bool $autoload = true): array|false {}
function class_uses($object_or_class, bool $autoload = true): array|false {}
function spl_classes(): array {}
function spl_object_hash(object $object): string {}
function spl_object_id(object $object): int {}
function iterator_apply(Traversable $iterator, callable $callback, ?array $args = null): int {}
function iterator_count(Traversable|array $iterator): int {}
function iterator_to_array(Traversable|array $iterator, bool $preserve_keys = true): array {}
