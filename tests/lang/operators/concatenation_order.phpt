--TEST--
Parts are converted before later ones are evaluated
--FILE--
<?php
class Loud { function __toString() { echo "converted\n"; return "a"; } }
function later() { echo "called\n"; return "c"; }
echo new Loud . "b" . later(), "\n";
--EXPECT--
converted
called
abc
