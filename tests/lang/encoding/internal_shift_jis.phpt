--TEST--
Strings reach an internal encoding whose characters may end in a backslash
--INI--
zend.multibyte=1
zend.script_encoding=UTF-8
internal_encoding=SJIS
--FILE--
<?php
$表 = "n";
echo bin2hex("表n"), " ", bin2hex("表{$表}表n"), " ", bin2hex(<<<E
    表n
    E);
--EXPECTF--
955c6e 955c6e955c6e 955c6e
