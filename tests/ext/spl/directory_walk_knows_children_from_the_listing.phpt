--TEST--
RecursiveDirectoryIterator tells folders, files and links apart
--FILE--
<?php
$root = sys_get_temp_dir() . '/tusk-children-' . getmypid();
mkdir("$root/folder", recursive: true);
touch("$root/file");
symlink("$root/folder", "$root/link");
$walk = new RecursiveDirectoryIterator($root, FilesystemIterator::SKIP_DOTS | FilesystemIterator::KEY_AS_FILENAME);
foreach ($walk as $name => $_) $answers[$name] = (int) $walk->hasChildren() . (int) $walk->hasChildren(true);
ksort($answers);
echo json_encode($answers);
[unlink("$root/file"), unlink("$root/link"), rmdir("$root/folder"), rmdir($root)];
--EXPECT--
{"file":"00","folder":"11","link":"01"}
