--TEST--
A file edited within the second, to the same size, takes effect
--FILE--
<?php
require __DIR__ . '/requests.inc';
$edit = fn ($n) => "file_put_contents('lib.php', '<?php class A { const N = $n; }'); require __DIR__ . '/lib.php'; echo A::N;";
requests([], $edit(1), $edit(2));
--EXPECTF--
1
2
