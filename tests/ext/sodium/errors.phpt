--TEST--
A failing call names its argument and shows no key in its trace
--FILE--
<?php
function seal($key) { sodium_crypto_secretbox('text', 'short', $key); }
try {
    seal('the key');
} catch (SodiumException $error) {
    var_dump($error->getMessage(), str_contains($error->getTraceAsString(), 'the key'));
}
$number = 1;
try {
    sodium_increment($number);
} catch (SodiumException $error) {
    var_dump($error->getMessage(), $number);
}
?>
--EXPECT--
string(101) "sodium_crypto_secretbox(): Argument #2 ($nonce) must be SODIUM_CRYPTO_SECRETBOX_NONCEBYTES bytes long"
bool(false)
string(24) "a PHP string is required"
int(1)
