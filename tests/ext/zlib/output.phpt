--TEST--
ob_gzhandler compresses only for a client that accepts it
--FILE--
<?php
$script = 'ob_start("ob_gzhandler"); echo "one "; ob_flush(); echo "two";';
$run = fn($accepted) => shell_exec("HTTP_ACCEPT_ENCODING=$accepted " . PHP_BINARY . ' -r ' . escapeshellarg($script));
var_dump(gzdecode($run('gzip')), gzuncompress($run('deflate')), $run('br'));
?>
--EXPECT--
string(7) "one two"
string(7) "one two"
string(7) "one two"
