--TEST--
md5 pads texts of every length around a block, in one piece or resumed, and loads no library
--FILE--
<?php
$texts = array_map(fn ($size) => str_repeat("\xa7", $size), range(0, 200));
$digests = array_map(md5(...), $texts);
var_dump(str_contains(file_get_contents("/proc/self/maps"), "libcrypto"));
var_dump($digests === array_map(fn ($text) => openssl_digest($text, "md5"), $texts));
var_dump($digests === array_map(function ($text) {
    hash_update($context = hash_init("md5"), substr($text, 0, 70));
    hash_update($context = unserialize(serialize($context)), substr($text, 70));
    return hash_final($context);
}, $texts));
--EXPECT--
bool(false)
bool(true)
bool(true)
