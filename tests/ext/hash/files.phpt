--TEST--
Files and streams hash as their contents do
--FILE--
<?php
$url = 'data:,' . ($text = str_repeat('abc', 9000));
var_dump(md5_file($url) === md5($text), sha1_file($url, true) === sha1($text, true));
var_dump(hash_file('xxh3', $url) === hash('xxh3', $text), hash_hmac_file('sha256', $url, 'k') === hash_hmac('sha256', $text, 'k'));
$context = hash_init('crc32b');
var_dump(hash_update_stream($context, fopen($url, 'r'), 3), hash_update_file($context, $url));
var_dump(hash_final($context) === hash('crc32b', "abc$text"));
--EXPECT--
bool(true)
bool(true)
bool(true)
bool(true)
int(3)
bool(true)
bool(true)
