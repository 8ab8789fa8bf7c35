--TEST--
phar:// writes, lists, renames and removes
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
file_put_contents('phar://a.phar/dir/one', '1');
mkdir('phar://a.phar/empty');
rename('phar://a.phar/dir', 'phar://a.phar/moved');
(new Phar('a.phar'))['moved/one']->setMetadata(['kept']);
copy('a.phar', 'b.phar');
echo json_encode([scandir('phar://b.phar'), filesize('phar://b.phar/moved/one'), is_dir('phar://b.phar/dir')]), "\n";
echo json_encode((new PharFileInfo('phar://b.phar/moved/one'))->getMetadata()), "\n";
var_dump(unlink('phar://b.phar/moved/one'), file_exists('phar://b.phar/moved/one'));
?>
--EXPECT--
[["empty","moved"],1,false]
["kept"]
bool(true)
bool(false)
