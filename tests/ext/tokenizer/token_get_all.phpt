--TEST--
Tokens have ids, texts and lines, and TOKEN_PARSE turns keywords into names
--FILE--
<?php
foreach ([0, TOKEN_PARSE] as $flags) {
    foreach (token_get_all("<?php\nA::list(1.5);", $flags) as $token) {
        echo is_array($token) ? token_name($token[0]) . ':' . trim($token[1]) . ":$token[2]" : $token, "\n";
    }
}
try { token_get_all("<?php\n1 1", TOKEN_PARSE); } catch (ParseError $e) { echo $e->getLine(), $e->getMessage(), "\n"; }
--EXPECT--
T_OPEN_TAG:<?php:1
T_STRING:A:2
T_DOUBLE_COLON::::2
T_LIST:list:2
(
T_DNUMBER:1.5:2
)
;
T_OPEN_TAG:<?php:1
T_STRING:A:2
T_DOUBLE_COLON::::2
T_STRING:list:2
(
T_DNUMBER:1.5:2
)
;
2syntax error, unexpected integer "1"
