--TEST--
Only htmlentities knows which bytes of a legacy character set are disallowed
--FILE--
<?php
echo htmlentities("\x7f", ENT_DISALLOWED, 'Windows-1251'), ' ', bin2hex(htmlspecialchars("\x7f", ENT_DISALLOWED, 'Windows-1251')), "\n";
--EXPECT--
&#xFFFD; 7f
