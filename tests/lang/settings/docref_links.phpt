--TEST--
With docref_root, HTML warnings link to the manual
--INI--
html_errors=1
docref_root=/manual/
docref_ext=.html
--FILE--
<?php
hex2bin("a");
--EXPECTF--
<br />
<b>Warning</b>:  hex2bin() [<a href='/manual/function.hex2bin.html'>function.hex2bin.html</a>]: Hexadecimal input string must have an even length in <b>%s</b> on line <b>2</b><br />
