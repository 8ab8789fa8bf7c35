--TEST--
Callbacks see the response, and what they throw comes out of curl_exec
--FILE--
<?php
require __DIR__ . '/server.inc';
$curl = curl_init(serve(3));
curl_setopt($curl, CURLOPT_HEADERFUNCTION, function ($curl, $line) {
    echo trim($line), '|';
    return strlen($line);
});
curl_exec($curl);
curl_setopt_array($curl, [CURLOPT_HEADERFUNCTION => null, CURLOPT_WRITEFUNCTION => fn() => 0]);
var_dump(curl_exec($curl), curl_errno($curl) === CURLE_WRITE_ERROR);
curl_setopt($curl, CURLOPT_WRITEFUNCTION, fn($curl) => curl_reset($curl));
foreach ([fn() => curl_exec($curl), fn() => curl_setopt($curl, 10010, 'x'), fn() => curl_setopt($curl, CURLOPT_URL, "\0")] as $action) {
    try {
        $action();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
HTTP/1.1 200 OK|Set-Cookie: seen=1|Connection: close||GET /
bool(false)
bool(true)
curl_reset(): Attempt to reset cURL handle from a callback
curl_setopt(): Argument #2 ($option) is not a valid cURL option
curl_setopt(): cURL option must not contain any null bytes
