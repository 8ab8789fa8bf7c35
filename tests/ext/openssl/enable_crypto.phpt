--TEST--
Sockets that do not block shake hands step by step, and select sees decrypted input
--FILE--
<?php
require __DIR__ . '/authority.inc';
$authority = new Authority;
$context = fn(array $options) => stream_context_create(['ssl' => $options + ['alpn_protocols' => 'h2,http/1.1']]);
$listener = stream_socket_server('tcp://127.0.0.1:0', context: $context(['local_cert' => $authority->path('server.pem')]));
$options = $context(['cafile' => $authority->path('root.pem'), 'capture_peer_cert' => true]);
$client = stream_socket_client('tcp://' . stream_socket_get_name($listener, false), context: $options);
$server = stream_socket_accept($listener);
stream_set_blocking($client, false);
stream_set_blocking($server, false);
$client_state = $server_state = 0;
while ($client_state === 0 || $server_state === 0) {
    $client_state = $client_state ?: stream_socket_enable_crypto($client, true, STREAM_CRYPTO_METHOD_TLSv1_2_CLIENT);
    $server_state = $server_state ?: stream_socket_enable_crypto($server, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
}
$details = stream_get_meta_data($client)['crypto'];
var_dump($details['protocol'], $details['alpn_protocol']);
var_dump(openssl_x509_parse(stream_context_get_options($client)['ssl']['peer_certificate'])['subject']['CN']);

fwrite($server, str_repeat('x', 12000));
for ($size = 0; $size < 12000; $size += strlen(fread($client, 8192))) {
    $readable = [$client];
    $none = null;
    if (!stream_select($readable, $none, $none, 5)) exit("stalled at $size\n");
}
fclose($server);
stream_set_blocking($client, true);
var_dump($size, fread($client, 1), feof($client));
?>
--EXPECT--
string(7) "TLSv1.2"
string(2) "h2"
string(6) "server"
int(12000)
string(0) ""
bool(true)
