--TEST--
Names cannot lead out of the target
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
$zip = new ZipArchive;
$zip->open('a.zip', ZipArchive::CREATE);
foreach (['../up', '/root', 'a/../../../deep'] as $name) $zip->addFromString($name, 'text');
$zip->close();
(new PharData('a.zip'))->extractTo('one/two/target');
passthru('find one -type f | sort');
?>
--EXPECT--
one/two/target/deep
one/two/target/root
one/two/target/up
