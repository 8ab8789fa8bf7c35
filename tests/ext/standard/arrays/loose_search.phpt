--TEST--
A loose search compares numeric strings as numbers, and other strings as text
--FILE--
<?php
$texts = ['1x', '.', '', '1e1', ' 2', '-', '.5', null];
foreach (['10', '2 ', '1x', '1y', '.', '0.5', '', '-', '+'] as $needle) echo json_encode(array_search($needle, $texts)), ' ';
echo json_encode([array_search('', [0, null]), array_search('.', [0, true])]), "\n";
--EXPECT--
3 4 0 false 1 6 2 5 false [1,1]
