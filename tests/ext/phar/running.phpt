--TEST--
A phar of each format runs from the command line
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
foreach (['a.phar', 'b.phar.tar', 'c.phar.zip'] as $name) {
    $phar = new Phar($name);
    $phar['bin/main.php'] = '<?php require __DIR__ . "/../lib.php"; echo greet(), basename(Phar::running()), "\n";';
    $phar['lib.php'] = '<?php function greet() { return "hello from "; }';
    $phar->setStub('<?php Phar::mapPhar("app"); require "phar://app/bin/main.php"; __HALT_COMPILER();');
    if ($name !== 'b.phar.tar') $phar->compressFiles(Phar::GZ);
    passthru(PHP_BINARY . " $name");
}
$phar = new Phar('d.phar');
$phar['index.php'] = '<?php echo file_get_contents("note.txt");';
$phar['note.txt'] = "default stub\n";
$phar->compress(Phar::BZ2);
passthru(PHP_BINARY . ' d.phar.bz2');
?>
--EXPECT--
hello from a.phar
hello from b.phar.tar
hello from c.phar.zip
default stub
