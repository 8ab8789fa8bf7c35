--TEST--
Seeded random graphs with references and cycles are written and read as PHP does it
--FILE--
<?php
require __DIR__ . '/../../../../tools/random-graphs.php';
ob_start();
$survivors = array_filter(range(1, 300), RandomGraphs\survives(...));
$printed = ob_get_clean();
echo count($survivors), ' ', strlen($printed), ' ', md5($printed), "\n";
--EXPECT--
300 345670 43fa0ec3a43eb077913fceeedba82ce3
