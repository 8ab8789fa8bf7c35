<?php
// Parsing URLs and queries. Nothing is opened.

return function (string $input): void {
    $parts = parse_url($input);
    assert(parse_url($input, PHP_URL_HOST) === ($parts === false ? false : $parts['host'] ?? null));
    parse_str($input, $query);
    http_build_query($query, 'n');
    assert(urldecode(urlencode($input)) === $input && rawurldecode(rawurlencode($input)) === $input);
    urldecode($input);
    rawurldecode($input);
};
