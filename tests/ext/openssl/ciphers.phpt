--TEST--
Ciphers round-trip, and authenticated ones refuse a wrong or missing tag
--FILE--
<?php
$key = str_repeat('k', 32);
$sealed = openssl_encrypt('secret', 'AES-256-CBC', $key, 0, str_repeat('i', 16));
var_dump($sealed, openssl_decrypt($sealed, 'aes-256-cbc', $key, 0, str_repeat('i', 16)));
foreach (['aes-256-gcm', 'aes-256-ccm', 'aes-256-ocb', 'chacha20-poly1305'] as $cipher) {
    $iv = str_repeat('i', 12);
    $sealed = openssl_encrypt('secret', $cipher, $key, 0, $iv, $tag, 'header');
    $open = fn(?string $tag) => @openssl_decrypt($sealed, $cipher, $key, 0, $iv, $tag, 'header');
    echo json_encode([$sealed, $open($tag), $open(~$tag), $open(null)]), "\n";
}
echo openssl_digest('abc', 'sha256'), "\n", bin2hex(openssl_pbkdf2('password', 'salt', 20, 2)), "\n";
?>
--EXPECT--
string(24) "SzSzroeOvT55AkwGz7RGWg=="
string(6) "secret"
["qeGbBleM","secret",false,false]
["gXVPNC03","secret",false,false]
["3TyFpJae","secret",false,false]
["gOJqYErV","secret",false,false]
ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
ea6c014dc72d6f8ccd1ed92ace1d41f0d8de8957
