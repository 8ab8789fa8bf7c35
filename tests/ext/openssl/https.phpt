--TEST--
The https wrapper verifies its server
--FILE--
<?php
require __DIR__ . '/authority.inc';
$authority = new Authority;
$address = $authority->serve(2);
var_dump(@file_get_contents("https://$address/unknown"));
$context = stream_context_create(['ssl' => ['cafile' => $authority->path('root.pem')]]);
echo file_get_contents("https://$address/known", context: $context);
?>
--EXPECT--
bool(false)
GET /known HTTP/1.1
