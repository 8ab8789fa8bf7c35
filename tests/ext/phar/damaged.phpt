--TEST--
Every truncation of an archive is read or refused with an exception
--INI--
phar.readonly=0
--FILE--
<?php
require __DIR__ . '/folder.inc';
enterScratchFolder();
foreach (['phar', 'phar.tar', 'phar.zip'] as $type) {
    $phar = new Phar("a.$type");
    $phar['file'] = 'text';
    $phar->setStub('<?php __HALT_COMPILER();');
    $image = file_get_contents("a.$type");
    $refused = 0;
    for ($size = 1; $size < 100; $size++) {
        file_put_contents("$size.$type", substr($image, 0, $size));
        try {
            new Phar("$size.$type");
        } catch (UnexpectedValueException) {
            $refused++;
        }
    }
    var_dump($refused);
}
?>
--EXPECT--
int(99)
int(99)
int(99)
