--TEST--
Through a proxy, https asks for a tunnel and keeps the proxy's password from the server
--FILE--
<?php
require __DIR__ . '/authority.inc';
$authority = new Authority;
$proxy = proc_open([PHP_BINARY, '-r', <<<'PHP'
    $context = stream_context_create(['ssl' => ['local_cert' => $argv[1]]]);
    $listener = stream_socket_server('tcp://127.0.0.1:0', context: $context);
    echo stream_socket_get_name($listener, false), "\n";
    $peer = stream_socket_accept($listener, 20);
    $tunnel = stream_get_line($peer, 1000, "\r\n\r\n");
    fwrite($peer, "HTTP/1.0 200 Connected\r\n\r\n");
    stream_socket_enable_crypto($peer, true, STREAM_CRYPTO_METHOD_TLS_SERVER);
    $request = stream_get_line($peer, 1000, "\r\n\r\n");
    fwrite($peer, "HTTP/1.1 200 OK\r\n\r\n$tunnel\n--\n$request");
    PHP, $authority->path('server.pem')], [1 => ['pipe', 'w']], $pipes);
$address = trim(fgets($pipes[1]));
$context = stream_context_create([
    'ssl' => ['cafile' => $authority->path('root.pem')],
    'http' => ['proxy' => "tcp://$address", 'header' => 'Proxy-Authorization: Basic dGVzdA=='],
]);
echo str_replace([$address, "\r"], ['ADDRESS', ''], file_get_contents("https://$address/page", context: $context)), "\n";
proc_close($proxy);
?>
--EXPECT--
CONNECT ADDRESS HTTP/1.0
Proxy-Authorization: Basic dGVzdA==
--
GET /page HTTP/1.1
Host: ADDRESS
Connection: close
