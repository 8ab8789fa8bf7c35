--TEST--
A buffered result counts against memory_limit
--INI--
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$count = 0;
foreach ($db->query("SELECT REPEAT('x', 100) FROM seq_1_to_100000", MYSQLI_USE_RESULT) as $row) ++$count;
echo "$count\n";
$db->query("SELECT REPEAT('x', 100) FROM seq_1_to_1000000000");
--EXPECTF--
100000

Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
