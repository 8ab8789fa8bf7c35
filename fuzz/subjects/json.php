<?php
// Decoding agrees with validating, and what was decoded survives being encoded.

return function (string $input): void {
    json_decode($input, false, 8, JSON_BIGINT_AS_STRING | JSON_INVALID_UTF8_SUBSTITUTE);
    $value = json_decode($input, true);
    $isValid = json_last_error() === JSON_ERROR_NONE;
    assert(json_validate($input) === $isValid);
    $flags = JSON_PRESERVE_ZERO_FRACTION | crc32($input) & (JSON_PRETTY_PRINT | JSON_UNESCAPED_UNICODE | JSON_HEX_TAG);
    foreach ([$value, $input] as $original) {
        $json = json_encode($original, $flags);
        assert($json === false || json_decode($json, true) === $original);
    }
    json_encode($input, crc32($input) & ~JSON_THROW_ON_ERROR);
};
