--TEST--
An old file that is edited, or a link that is turned, takes effect though including it takes no system call
--FILE--
<?php
require __DIR__ . '/requests.inc';
$run = 'echo require __DIR__ . "/lib.php", require __DIR__ . "/link.php";';
requests(
    ['lib.php' => 'return "a";', 'one.php' => 'return 1;', 'two.php' => 'return 2;'],
    'if (!is_link("link.php")) { symlink("one.php", "link.php"); sleep(3); }' . $run,
    'exec("ln -sf two.php link.php");' . $run,
    'file_put_contents("lib.php", "<?php return \"b\";");' . $run,
);
--EXPECT--
a1
a2
b2
