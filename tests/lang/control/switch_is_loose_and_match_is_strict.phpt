--TEST--
Jump tables keep the comparison of switch and match
--FILE--
<?php
foreach ([2, "2", 2.0] as $v) {
    switch ($v) { case 1: case 2: case 3: echo "case "; break; default: echo "default "; }
    echo match ($v) { 1, 2, 3 => "arm", default => "default" }, "\n";
}
--EXPECT--
case arm
case default
case default
