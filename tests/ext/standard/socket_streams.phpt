--TEST--
Sockets on loopback carry data, time out and end
--FILE--
<?php
$server = stream_socket_server("tcp://127.0.0.1:0");
$client = stream_socket_client(stream_socket_get_name($server, false));
$peer = stream_socket_accept($server, 5, $name);
var_dump($name === stream_socket_get_name($client, false));
fwrite($client, "one\ntwo");
echo fgets($peer), fread($peer, 100), "\n";
stream_set_timeout($peer, 0, 1000);
var_dump(fread($peer, 1), stream_get_meta_data($peer)["timed_out"]);
stream_set_timeout($peer, 5);
fclose($client);
var_dump(fread($peer, 1), feof($peer));

$server = stream_socket_server("udp://127.0.0.1:0", flags: STREAM_SERVER_BIND);
$client = stream_socket_client("udp://" . stream_socket_get_name($server, false));
fwrite($client, "ping");
stream_socket_sendto($server, strrev(stream_socket_recvfrom($server, 10, 0, $sender)), 0, $sender);
echo fread($client, 10), "\n";

[$left, $right] = stream_socket_pair(STREAM_PF_UNIX, STREAM_SOCK_STREAM, 0);
fwrite($left, "all");
stream_socket_shutdown($left, STREAM_SHUT_WR);
echo stream_get_contents($right), "\n";

@stream_socket_client("tcp://127.0.0.1", $code, $message);
echo $message, "\n", gethostbyname("127.0.0.1");
--EXPECT--
bool(true)
one
two
bool(false)
bool(true)
string(0) ""
bool(true)
gnip
all
Failed to parse address "127.0.0.1"
127.0.0.1
