--TEST--
Sanitizing filters apply to arrays by a definition
--FILE--
<?php
echo json_encode(filter_var_array(
    ['html' => "<b>'é'</b>\n", 'ids' => ['a1', ['-2b']], 'one' => 'x y', 'list' => [1]],
    [
        'html' => FILTER_SANITIZE_SPECIAL_CHARS,
        'ids' => ['filter' => FILTER_SANITIZE_NUMBER_INT, 'flags' => FILTER_REQUIRE_ARRAY],
        'one' => ['filter' => FILTER_SANITIZE_ENCODED, 'flags' => FILTER_FORCE_ARRAY],
        'list' => FILTER_DEFAULT,
        'missing' => FILTER_DEFAULT,
    ],
)), "\n";
echo json_encode(filter_var(['a', 'b'], FILTER_CALLBACK, ['options' => 'strtoupper'])), "\n";
--EXPECT--
{"html":"&#60;b&#62;&#39;\u00e9&#39;&#60;\/b&#62;&#10;","ids":["1",["-2"]],"one":["x%20y"],"list":false,"missing":null}
["A","B"]
