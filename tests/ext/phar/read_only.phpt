--TEST--
phar.readonly guards phars, not plain archives, and a script cannot lift it
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
var_dump(ini_set('phar.readonly', '0'));
attempt(fn() => new Phar('a.phar'));
$data = new PharData('a.tar');
$data['file'] = 'text';
echo file_get_contents('phar://a.tar/file'), "\n";
attempt(fn() => $data->convertToExecutable());
?>
--EXPECT--
bool(false)
UnexpectedValueException: creating archive "a.phar" disabled by the php.ini setting phar.readonly
text
UnexpectedValueException: Cannot write out executable phar archive, phar is read-only
