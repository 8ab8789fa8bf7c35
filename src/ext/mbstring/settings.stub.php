<?php

function mb_language(?string $language = null): string|bool {}
function mb_internal_encoding(?string $encoding = null): string|bool {}
function mb_http_output(?string $encoding = null): string|bool {}
function mb_detect_order(array|string|null $encoding = null): array|bool {}
function mb_substitute_character(string|int|null $substitute_character = null): string|int|bool {}
function mb_list_encodings(): array {}
function mb_encoding_aliases(string $encoding): array {}
function mb_preferred_mime_name(string $encoding): string|false {}
function mb_get_info(string $type = 'all'): array|string|int|false|null {}
