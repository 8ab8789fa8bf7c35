--TEST--
A TLS client trusts only a known authority and the right name, unless told otherwise
--FILE--
<?php
require __DIR__ . '/authority.inc';
$authority = new Authority;
$trusted = ['cafile' => $authority->path('root.pem')];
$cases = [
    'defaults' => [],
    'known authority' => $trusted,
    'other name' => $trusted + ['peer_name' => 'localhost'],
    'wrong fingerprint' => $trusted + ['peer_fingerprint' => str_repeat('0', 40)],
    'right fingerprint' => $trusted + ['peer_fingerprint' => openssl_x509_fingerprint($authority->certificate)],
    'self-signed allowed' => ['allow_self_signed' => true],
    'unverified' => ['verify_peer' => false],
];
$address = $authority->serve(count($cases));
foreach ($cases as $name => $options) {
    $client = @stream_socket_client("tls://$address", context: stream_context_create(['ssl' => $options]));
    if ($client) fwrite($client, "GET /$name\r\n\r\n");
    echo "$name: ", $client ? trim(fgets($client)) : 'refused', "\n";
}
?>
--EXPECT--
defaults: refused
known authority: HTTP/1.1 200 OK
other name: refused
wrong fingerprint: refused
right fingerprint: HTTP/1.1 200 OK
self-signed allowed: refused
unverified: HTTP/1.1 200 OK
