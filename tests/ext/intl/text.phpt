--TEST--
Normalization, graphemes, domain names and characters
--FILE--
<?php
$decomposed = "a\u{308}b\r\nc";
var_dump(Normalizer::isNormalized($decomposed), normalizer_normalize($decomposed) === "äb\r\nc");
echo json_encode([grapheme_strlen($decomposed), grapheme_substr($decomposed, -2, 1), grapheme_str_split($decomposed, 3)]), "\n";
echo json_encode([grapheme_strpos($decomposed, 'ä'), grapheme_stripos($decomposed, 'B'), grapheme_strrpos('äbcbc', 'b', -3), grapheme_strpos($decomposed, 'a')]), "\n";
var_dump(grapheme_strlen("\xff"), intl_get_error_message());
var_dump(idn_to_ascii('bücher.test'), idn_to_utf8('xn--bcher-kva.test'), idn_to_ascii('-a'));
var_dump(IntlChar::charName('ß'), IntlChar::toupper('ä'), IntlChar::toupper(97), IntlChar::chr(0x110000));
var_dump(transliterator_transliterate('Any-Latin; Latin-ASCII', 'Привет'), Transliterator::createFromRules('a > bb;')->transliterate('aaa', 1));
--EXPECT--
bool(false)
bool(true)
[4,"\r\n",["a\u0308b\r\n","c"]]
[0,1,1,false]
NULL
string(80) "grapheme_strlen(): Error converting input string to UTF-16: U_INVALID_CHAR_FOUND"
string(18) "xn--bcher-kva.test"
string(12) "bücher.test"
bool(false)
string(26) "LATIN SMALL LETTER SHARP S"
string(2) "Ä"
int(65)
NULL
string(6) "Privet"
string(5) "abbbb"
