--TEST--
An exception from a callback comes out of close
--FILE--
<?php
require __DIR__ . '/../phar/folder.inc';
enterScratchFolder();
$zip = new ZipArchive;
$zip->open('a.zip', ZipArchive::CREATE);
$zip->addFromString('file', 'text');
$zip->registerProgressCallback(0.5, fn() => throw new LogicException('stop'));
attempt($zip->close(...));
attempt(fn() => $zip->statIndex(0));
?>
--EXPECT--
LogicException: stop
ValueError: Invalid or uninitialized Zip object
