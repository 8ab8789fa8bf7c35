--TEST--
A changed archive, or one signed with another key, is refused
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
$newKey = fn() => openssl_pkey_new(['private_key_bits' => 1024]);
openssl_pkey_export($key = $newKey(), $private);
foreach (['phar', 'phar.tar', 'phar.zip'] as $type) {
    $phar = new Phar("a.$type");
    $phar['file'] = 'original';
    file_put_contents("changed.$type", str_replace('original', 'Original', file_get_contents("a.$type")));
    attempt(fn() => new Phar("changed.$type"));
    $phar->setSignatureAlgorithm(Phar::OPENSSL_SHA256, $private);
    foreach (['right' => $key, 'wrong' => $newKey()] as $name => $public) {
        copy("a.$type", "$name.$type");
        file_put_contents("$name.$type.pubkey", openssl_pkey_get_details($public)['key']);
        attempt(fn() => new Phar("$name.$type"));
    }
}
?>
--EXPECT--
UnexpectedValueException: phar "changed.phar" SHA256 signature could not be verified: broken signature
no error
UnexpectedValueException: phar "wrong.phar" openssl signature could not be verified: openssl signature could not be verified
UnexpectedValueException: phar error: tar-based phar "changed.phar.tar" signature cannot be verified: broken signature
no error
UnexpectedValueException: phar error: tar-based phar "wrong.phar.tar" signature cannot be verified: openssl signature could not be verified
UnexpectedValueException: phar error: signature cannot be verified: broken signature in zip-based phar "changed.phar.zip"
no error
UnexpectedValueException: phar error: signature cannot be verified: openssl signature could not be verified in zip-based phar "wrong.phar.zip"
