--TEST--
A secret stream refuses forgeries, and a copied state is its own
--FILE--
<?php
$key = sodium_crypto_secretstream_xchacha20poly1305_keygen();
[$sender, $header] = sodium_crypto_secretstream_xchacha20poly1305_init_push($key);
$sealed = sodium_crypto_secretstream_xchacha20poly1305_push($sender, 'text');
$copy = $receiver = sodium_crypto_secretstream_xchacha20poly1305_init_pull($header, $key);
var_dump(sodium_crypto_secretstream_xchacha20poly1305_pull($receiver, strrev($sealed)));
echo json_encode(sodium_crypto_secretstream_xchacha20poly1305_pull($receiver, $sealed)), "\n";
var_dump($copy === $receiver);
?>
--EXPECT--
bool(false)
["text",0]
bool(false)
