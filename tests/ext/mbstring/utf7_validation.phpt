--TEST--
UTF-7 is valid only with whole characters and nothing to spare
--FILE--
<?php
foreach (['+AOk-', '+AOk', '+-', 'a + b', '+AOl-', '+2Gc-', '~'] as $text) {
    echo (int) mb_check_encoding($text, 'UTF-7'), (int) mb_check_encoding(strtr($text, '+', '&'), 'UTF7-IMAP'), ' ';
}
echo mb_convert_encoding('caf+AOk-', 'UTF-8', 'UTF-7'), "\n";
--EXPECT--
11 10 11 00 00 00 01 café
