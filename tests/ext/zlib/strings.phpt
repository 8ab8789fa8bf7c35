--TEST--
Strings survive each encoding, within the limit that is asked for
--FILE--
<?php
$text = str_repeat('tusk ', 50000);
var_dump(gzinflate(gzdeflate($text)) === $text, gzdecode(gzencode($text, 1)) === $text);
foreach ([ZLIB_ENCODING_RAW, ZLIB_ENCODING_GZIP, ZLIB_ENCODING_DEFLATE] as $encoding) {
    var_dump(zlib_decode(zlib_encode($text, $encoding)) === $text);
}
var_dump(@gzuncompress(gzcompress($text), 100), error_get_last()['message']);
var_dump(@gzuncompress(substr(gzcompress($text), 0, -9)), error_get_last()['message']);
?>
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
bool(true)
bool(false)
string(35) "gzuncompress(): insufficient memory"
bool(false)
string(26) "gzuncompress(): data error"
