--TEST--
Every byte survives each encoding
--FILE--
<?php
$bytes = implode(array_map(chr(...), range(0, 255)));
foreach (['base64_encode' => 'base64_decode', 'bin2hex' => 'hex2bin', 'urlencode' => 'urldecode', 'rawurlencode' => 'rawurldecode',
    'quoted_printable_encode' => 'quoted_printable_decode', 'convert_uuencode' => 'convert_uudecode', 'addslashes' => 'stripslashes'] as $to => $from) {
    echo $to, ' ', md5($to($bytes)), ' ', $from($to($bytes)) === $bytes ? 'same' : 'changed', "\n";
}
echo json_encode(unpack('nport/c2/A*name', pack('nc2A5', 8080, -1, 2, 'ab'))), "\n";
--EXPECT--
base64_encode 22b393fe586838478742ce7fa899d897 same
bin2hex 72cd001e35715bae3c60e383483c060c same
urlencode 0ec68e5819d8d03b2e4cfea88a691d91 same
rawurlencode 596c7c89badf4e426f000a6548e51f1d same
quoted_printable_encode 9d9d09cdff0a5ceb570a6c38707fe071 same
convert_uuencode 0168144bd79acb93691292f7907ce84a same
addslashes aeb2a07b58a1512c4317cee83786fc4e same
{"port":8080,"1":-1,"2":2,"name":"ab"}
