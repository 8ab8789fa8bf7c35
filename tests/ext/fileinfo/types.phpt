--TEST--
Strings, files and streams are identified
--FILE--
<?php
$info = new finfo(FILEINFO_MIME_TYPE);
var_dump($info->buffer("%PDF-1.4\n"), $info->buffer(''), $info->file(__DIR__), $info->buffer("caf\u{e9}\n", FILEINFO_MIME));
$stream = fopen('php://memory', 'w+');
fwrite($stream, gzencode('text'));
$position = ftell($stream);
var_dump(mime_content_type($stream), ftell($stream) === $position);
?>
--EXPECT--
string(15) "application/pdf"
string(19) "application/x-empty"
string(9) "directory"
string(25) "text/plain; charset=utf-8"
string(16) "application/gzip"
bool(true)
