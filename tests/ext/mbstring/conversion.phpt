--TEST--
What an encoding lacks or rejects is substituted
--FILE--
<?php
foreach (['ISO-8859-1', 'UTF-16LE', 'SJIS'] as $encoding) echo bin2hex(mb_convert_encoding("é日\xff", $encoding)), "\n";
var_dump(mb_check_encoding("\xed\xa0\x80"), mb_detect_encoding("caf\xe9", 'UTF-8, ISO-8859-1', true));
--EXPECT--
e93f3f
e900e5653f00
3f93fa3f
bool(false)
string(10) "ISO-8859-1"
