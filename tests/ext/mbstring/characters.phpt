--TEST--
Lengths, parts and positions count characters
--FILE--
<?php
$text = 'Größe der Straße: 日本語';
echo mb_strlen($text), ' ', mb_strwidth($text), ' ', mb_substr($text, -3, 2), ' ', mb_strripos($text, 'ßE'), ' ', mb_strimwidth($text, 11, 12, '…'), "\n";
echo mb_strtoupper($text), ' ', mb_strtolower('ΟΔΟΣ'), ' ', mb_convert_case("l'été ǆ", MB_CASE_TITLE), ' ', mb_str_pad('é', 4, 'ü'), "\n";
--EXPECT--
21 24 日本 14 traße: 日本…
GRÖSSE DER STRASSE: 日本語 οδος L'été ǅ éüüü
