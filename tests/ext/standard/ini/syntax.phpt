--TEST--
Ini text with sections, lists, expressions and CRLF, in each mode
--FILE--
<?php
$text = "top = on\r\n[main]\r\nlevel = E_ALL & ~E_NOTICE ; why\r\nlist[] = 1\r\nlist[k] = \"a;b\"\r\nwords = two  words \r\n";
foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
    echo json_encode(parse_ini_string($text, true, $mode)), "\n";
}
var_dump(@parse_ini_string('a = "open'));
--EXPECT--
{"top":"1","main":{"level":"30711","list":{"0":"1","k":"a;b"},"words":"two  words"}}
{"top":"on","main":{"level":"E_ALL & ~E_NOTICE","list":{"0":"1","k":"a;b"},"words":"two  words"}}
{"top":true,"main":{"level":30711,"list":{"0":1,"k":"a;b"},"words":"two  words"}}
bool(false)
