--TEST--
String offsets count from the end, and are null outside under ??
--INI--
tusk.jit=eager
--FILE--
<?php
function at($s, $i) { return $s[$i] ?? "."; }
function first($token) { return $token[0]; }
for ($round = 0; $round < 5; $round++) {
    for ($i = -5, $text = ""; $i < 5; $i++) $text .= at("abc", $i) . first($i % 2 ? "xy" : [$round]);
}
echo $text;
--EXPECT--
.x.4axb4cxa4bxc4.x.4
