--TEST--
Malformed text and values that have no JSON are reported
--FILE--
<?php
foreach (['[1}', '[[[1]]]', '"\ud800"', "\"\xff\"", '01', '"a'] as $json) { json_decode($json, depth: 2); echo json_last_error_msg(), "\n"; }
echo json_encode(['a' => NAN, 'b' => [1.0]], JSON_PARTIAL_OUTPUT_ON_ERROR | JSON_PRETTY_PRINT), json_last_error_msg(), "\n";
--EXPECT--
State mismatch (invalid or malformed JSON)
Maximum stack depth exceeded
Single unpaired UTF-16 surrogate in unicode escape
Malformed UTF-8 characters, possibly incorrectly encoded
Syntax error
Control character error, possibly incorrectly encoded
{
    "a": 0,
    "b": [
        1
    ]
}Inf and NaN cannot be JSON encoded
