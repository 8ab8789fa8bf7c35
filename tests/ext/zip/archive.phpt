--TEST--
An archive keeps its entries, comments and encryption
--FILE--
<?php
require __DIR__ . '/../phar/folder.inc';
enterScratchFolder();
$zip = new ZipArchive;
$zip->open('a.zip', ZipArchive::CREATE);
$zip->addFromString('plain', str_repeat('text ', 3));
$zip->addFromString('secret', 'hidden');
$zip->setEncryptionName('secret', ZipArchive::EM_AES_256, 'word');
$zip->setArchiveComment('note');
$zip->close();
$zip->open('a.zip');
var_dump($zip->numFiles, $zip->comment, $zip->getFromName('secret'), $zip->getStatusString());
echo file_get_contents('zip://a.zip#plain');
echo file_get_contents('zip://a.zip#secret', context: stream_context_create(['zip' => ['password' => 'word']]));
?>
--EXPECT--
int(2)
string(4) "note"
bool(false)
string(20) "No password provided"
text text text hidden
