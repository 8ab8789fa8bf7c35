--TEST--
A folder made in the working directory comes before later entries of include_path
--FILE--
<?php
$root = sys_get_temp_dir() . '/tusk-include-' . getmypid();
mkdir("$root/shared/lib", recursive: true);
file_put_contents("$root/shared/lib/a.php", 'shared ');
chdir($root);
set_include_path(".:$root/shared");
include 'lib/a.php';
mkdir('lib');
file_put_contents('lib/a.php', 'own');
include 'lib/a.php';
exec('rm -r ' . escapeshellarg($root));
--EXPECT--
shared own
