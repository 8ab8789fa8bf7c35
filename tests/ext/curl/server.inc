<?php

/** Answers so many requests on loopback with their method, target, cookie and body. Returns its URL. */
function serve(int $requests): string
{
    $script = <<<'PHP'
        $listener = stream_socket_server('tcp://127.0.0.1:0');
        echo stream_socket_get_name($listener, false), "\n";
        for ($left = $argv[1]; $left > 0 && $peer = @stream_socket_accept($listener, 20); $left--) {
            [$method, $target] = explode(' ', fgets($peer));
            for ($headers = []; $line = trim(fgets($peer));) $headers[strtok($line, ':')] = trim(strtok(''));
            $body = stream_get_contents($peer, (int) ($headers['Content-Length'] ?? 0));
            $status = $target === '/moved' ? "302 Found\r\nLocation: /new" : "200 OK\r\nSet-Cookie: seen=1";
            $words = array_filter([$method, $target, $headers['Cookie'] ?? '', $body]);
            @fwrite($peer, "HTTP/1.1 $status\r\nConnection: close\r\n\r\n" . implode(' ', $words) . "\n");
            fclose($peer);
        }
        PHP;
    static $servers = [];
    $servers[] = proc_open([PHP_BINARY, '-r', $script, $requests], [1 => ['pipe', 'w']], $pipes);
    putenv('no_proxy=*');
    return 'http://' . trim(fgets($pipes[1]));
}
