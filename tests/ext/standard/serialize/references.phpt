--TEST--
References survive keys that repeat, skip or change kind
--FILE--
<?php
foreach ([
    'a:4:{s:1:"a";i:1;s:1:"b";i:2;i:7;R:2;s:1:"b";R:2;}',
    'a:3:{i:0;s:1:"x";i:5;i:2;i:6;R:2;}',
    'a:3:{s:1:"3";O:8:"stdClass":1:{s:1:"p";r:2;}i:1;r:2;i:2;R:4;}',
] as $data) echo serialize(unserialize($data)), "\n";
?>
--EXPECT--
a:3:{s:1:"a";i:1;s:1:"b";R:2;i:7;R:2;}
a:3:{i:0;s:1:"x";i:5;i:2;i:6;R:2;}
a:3:{i:3;O:8:"stdClass":1:{s:1:"p";r:2;}i:1;R:2;i:2;R:2;}
