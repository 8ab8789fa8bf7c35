--TEST--
zend.multibyte converts a script to the internal encoding
--INI--
zend.multibyte=1
internal_encoding=UTF-8
--FILE--
<?php
function run($source) { include save($source); echo "\n"; }
function save($source) { file_put_contents($GLOBALS["path"], $source); return $GLOBALS["path"]; }
$path = tempnam(sys_get_temp_dir(), "encoding");
run("<?php declare(encoding=\"ISO-8859-1\"); echo \"\xe9\", __COMPILER_HALT_OFFSET__; __halt_compiler();\xe9");
run("<?php declare(encoding=\"SJIS\"); echo \"\x95\x5c\";");
run("\xff\xfe" . mb_convert_encoding("<?php echo \"ü\";", "UTF-16LE"));
unlink($path);
--EXPECTF--
é92
表
ü
