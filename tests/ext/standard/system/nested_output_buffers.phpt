--TEST--
Handlers of nested buffers see chunks and phases
--FILE--
<?php
ob_start(fn($text, $phase) => "[$phase:$text]");
ob_start(fn($text) => strtoupper($text), 4);
echo 'ab', 'cd', 'e';
ob_end_clean();
ob_flush();
echo 'f';
ob_end_flush();
echo "\n";
--EXPECT--
[5:ABCD][8:f]
