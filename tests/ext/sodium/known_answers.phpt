--TEST--
Fixed keys give libsodium's results
--FILE--
<?php
[$key, $nonce] = [str_repeat('k', 32), str_repeat('n', 24)];
$signer = sodium_crypto_sign_secretkey(sodium_crypto_sign_seed_keypair($key));
$state = sodium_crypto_generichash_init($key);
sodium_crypto_generichash_update($state, 'text');
$scalar = sodium_crypto_core_ristretto255_scalar_reduce($key . $key);
foreach ([
    sodium_crypto_secretbox('text', $nonce, $key),
    sodium_crypto_box('text', $nonce, sodium_crypto_box_seed_keypair($key)),
    sodium_crypto_aead_xchacha20poly1305_ietf_encrypt('text', 'extra', $nonce, $key),
    sodium_crypto_stream_xchacha20_xor_ic('text', $nonce, 3, $key),
    sodium_crypto_sign_detached('text', $signer),
    sodium_crypto_generichash_final($state),
    sodium_crypto_kdf_derive_from_key(16, 1, 'context!', $key),
    sodium_crypto_pwhash(16, 'word', substr($key, 16), 1, 8192),
    sodium_crypto_core_ristretto255_scalar_invert($scalar),
    sodium_crypto_core_ristretto255_from_hash($key . $key),
    sodium_pad('text', 8),
] as $result) echo sodium_bin2base64($result, SODIUM_BASE64_VARIANT_URLSAFE_NO_PADDING), "\n";
?>
--EXPECT--
d2ccYZmonHtF-YdED0I7ELytKKE
my1gl6vF3J_Doi6YeBxb_z5wJtY
gZ2wweUQZvQ6ApiNaO4WHG9v2_k
6F-KfA
TGqBCPJ5yC6hI1ZZKNH4pR-gP62jcU3jjd1Ap6YA25En_aeVjmqNiJKkskB8kkbk5f_BpVMPZv_FLmMrCJ13AA
9D7_2tDeYFLX3dKieCihkE8HcnoxMJMi-FoYlrajvyM
lGRXudcA9RK9GOcmV8T4bA
jkY5qBs5r0LGG0a6mzTSIw
kmhfwdRJFRLcgWaHaDKByBSb4Onu0bBqBWQEpaUzFQo
jEWd5V-BTJiB1vGSKjaI8x8JPaWE9etIFBYMZFFJxyw
dGV4dIAAAAA
