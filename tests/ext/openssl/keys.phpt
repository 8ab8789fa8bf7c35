--TEST--
Keys are generated, exported, rebuilt from their numbers, and used to sign and encrypt
--FILE--
<?php
foreach (['rsa' => OPENSSL_KEYTYPE_RSA, 'ec' => OPENSSL_KEYTYPE_EC, 'ed25519' => OPENSSL_KEYTYPE_ED25519] as $name => $type) {
    $key = openssl_pkey_new(['private_key_type' => $type, 'private_key_bits' => 1024, 'curve_name' => 'prime256v1']);
    $details = openssl_pkey_get_details($key);
    openssl_pkey_export(openssl_pkey_new([$name => $details[$name]]), $exported, 'phrase');
    $digest = $name === 'ed25519' ? 0 : 'sha256';
    openssl_sign('text', $signature, [$exported, 'phrase'], $digest);
    echo json_encode([
        $details['bits'],
        openssl_verify('text', $signature, $details['key'], $digest),
        openssl_verify('other', $signature, $details['key'], $digest),
        openssl_pkey_get_private($exported),
    ]), "\n";
    if ($name !== 'rsa') continue;
    openssl_public_encrypt('hidden', $sealed, $details['key'], OPENSSL_PKCS1_OAEP_PADDING);
    openssl_private_decrypt($sealed, $opened, $key, OPENSSL_PKCS1_OAEP_PADDING);
    var_dump($opened);
}
?>
--EXPECT--
[1024,1,0,false]
string(6) "hidden"
[256,1,0,false]
[256,1,0,false]
