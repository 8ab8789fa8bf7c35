<?php

const ICONV_MIME_DECODE_STRICT = 1;
const ICONV_MIME_DECODE_CONTINUE_ON_ERROR = 2;

function iconv_mime_encode(string $field_name, string $field_value, array $options = []): string|false {}
function iconv_mime_decode(string $string, int $mode = 0, ?string $encoding = null): string|false {}
function iconv_mime_decode_headers(string $headers, int $mode = 0, ?string $encoding = null): array|false {}
