--TEST--
.= converts its operand and appends to the string that was there, which it does not copy
--FILE--
<?php
class Meddler { function __toString() { $GLOBALS["text"] = "new"; return "!"; } }
$text = str_repeat("a", 2);
$text .= new Meddler();
echo $text, "\n";

$list = [$text = str_repeat("x", 4 << 20)];
$list[0] .= "-";
$text .= "-";
$list[0] .= "-";
$text .= "-";
memory_reset_peak_usage();
$before = memory_get_peak_usage();
foreach ([1.5, true, null, false] as $piece) {
    $text .= $piece;
    $list[0] .= $piece;
}
echo ltrim($text, "x"), ltrim($list[0], "x"), " ";
var_dump(memory_get_peak_usage() - $before < 1 << 20);
--EXPECT--
aa!
--1.51--1.51 bool(true)
