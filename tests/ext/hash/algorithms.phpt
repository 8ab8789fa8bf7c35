--TEST--
Each algorithm gives its digest, whole or in pieces
--FILE--
<?php
$text = str_repeat('The quick brown fox', 3);
foreach (['md2', 'md4', 'md5', 'sha1', 'sha256', 'sha512/224', 'sha3-256', 'ripemd160', 'gost', 'gost-crypto', 'adler32', 'crc32', 'crc32b', 'crc32c',
    'fnv132', 'fnv1a64', 'joaat', 'murmur3a', 'murmur3c', 'murmur3f', 'xxh32', 'xxh64', 'xxh3', 'xxh128'] as $algo) {
    $context = hash_init($algo);
    foreach (str_split($text, 7) as $piece) hash_update($context, $piece);
    echo $algo, ' ', hash($algo, $text), hash_final(clone $context) === hash($algo, $text) ? '' : ' differs', "\n";
}
echo hash_hmac('md5', 'a', $text . $text), ' ', hash_pbkdf2('sha1', 'a', 'b', 3, 45), ' ', bin2hex(hash_hkdf('md5', 'a', 20)), "\n";
--EXPECT--
md2 a63fa13d076abb38c41f8bf0a6576294
md4 919ec36cd9ccaec3faeb53ac0deb9173
md5 177551c29a73ed2eb3b08f7c3e17639f
sha1 752be819c1600a9fa85e4893bbeb8886027e6239
sha256 601b776884f75d5b54242474d087828c0d16e5574059b46da49671c7c37082e1
sha512/224 7c429e1eac762757bb3d422c30453e9beb1fc16fc58907e2d5c7ada2
sha3-256 ec24e6b6f6fa1fb4fc5488fc25429f5068e1bde48a7ece52e050186653ded417
ripemd160 8d0ff085979dc49f670c697b2673202e565fde02
gost f6cb1e40be337af4ee8ac16bb99228beacbaa2e1318af29e3d953ea4dbc76f5e
gost-crypto 074affeb3f73b3b6344ed88a9b1a9ebf57b79f73c66411b6e7351e8203989ca1
adler32 62e3153a
crc32 32965349
crc32b 979af643
crc32c 4d0442bd
fnv132 adb7f456
fnv1a64 3a36f990961e6e50
joaat a03ee208
murmur3a f672bbf3
murmur3c 54f6e178f54ec011e163c6fcca9441fc
murmur3f cbf3590fe2b5ee0917d6708f274eabc6
xxh32 6ba5d792
xxh64 9d8847d64da73058
xxh3 ffe10069554b680e
xxh128 2213673d71a8059ea9d81cc1868ad97d
e8f37b601ecf5ffc48b9352f485df7c8 e65b19089d07359c1f455c8a03db72a8afcc8102368a6 b5909f52890f1fa15d862ac15966b1a449eb11ac
