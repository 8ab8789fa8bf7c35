--TEST--
http:// sends what the context asks for, follows redirections and decodes chunks
--FILE--
<?php
$server = proc_open([PHP_BINARY, '-r', <<<'PHP'
    $listener = stream_socket_server('tcp://127.0.0.1:0');
    echo stream_socket_get_name($listener, false), "\n";
    for ($left = 6; $left > 0 && $client = stream_socket_accept($listener, 20); $left--) {
        $head = stream_get_line($client, 9999, "\r\n\r\n");
        $body = preg_match('/Content-Length: (\d+)/', $head, $size) ? fread($client, $size[1]) : '';
        $echo = preg_replace('/:\d+/', '', str_replace("\r\n", '|', $head)) . "|$body";
        fwrite($client, match (explode(' ', $head)[1]) {
            '/a/moved' => "HTTP/1.1 302 Found\r\nLocation: /b?c\r\n\r\n",
            '/missing' => "HTTP/1.1 404 Not Found\r\nA: 1\r\nA: 2\r\n\r\nnothing",
            default => sprintf("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n1\r\n\n\r\n0\r\n\r\n", strlen($echo), $echo),
        });
        fclose($client);
    }
    PHP], [1 => ['pipe', 'w']], $pipes);
$address = trim(fgets($pipes[1]));
$post = stream_context_create(['http' => ['method' => 'POST', 'content' => 'x=1', 'header' => ['Content-Type: a/b', 'X: y']]]);
echo file_get_contents("http://ann:secret@$address/form", false, $post);
echo file_get_contents("http://$address/a/moved", false, $post);
echo http_get_last_response_headers()[2], "\n";
var_dump(@fopen("http://$address/missing", 'r'), trim(strstr(error_get_last()['message'], 'Failed')));
$stream = fopen("http://$address/missing", 'r', false, stream_context_create(['http' => ['ignore_errors' => true]]));
echo json_encode([stream_get_meta_data($stream)['wrapper_data'], stream_get_contents($stream), feof($stream)]), "\n";
echo json_encode(get_headers("http://$address/missing", true)), "\n";
proc_close($server);
--EXPECT--
POST /form HTTP/1.1|Authorization: Basic YW5uOnNlY3JldA==|Host: 127.0.0.1|Connection: close|Content-Length: 3|Content-Type: a/b|X: y|x=1
GET /b?c HTTP/1.1|Host: 127.0.0.1|Connection: close|X: y|
HTTP/1.1 200 OK
bool(false)
string(66) "Failed to open stream: HTTP request failed! HTTP/1.1 404 Not Found"
[["HTTP\/1.1 404 Not Found","A: 1","A: 2"],"nothing",true]
{"0":"HTTP\/1.1 404 Not Found","A":["1","2"]}
