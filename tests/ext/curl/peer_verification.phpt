--TEST--
A server is trusted only if a known authority signed its certificate
--FILE--
<?php
require __DIR__ . '/../openssl/authority.inc';
$authority = new Authority;
$curl = curl_init('https://' . $authority->serve(2));
curl_setopt_array($curl, [CURLOPT_NOPROXY => '*', CURLOPT_RETURNTRANSFER => true]);
var_dump(curl_exec($curl), curl_errno($curl));
curl_setopt($curl, CURLOPT_CAINFO, $authority->path('root.pem'));
echo curl_exec($curl);
?>
--EXPECT--
bool(false)
int(60)
GET / HTTP/1.1
