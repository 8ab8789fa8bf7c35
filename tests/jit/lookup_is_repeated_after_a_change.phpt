--TEST--
A key that has been looked up is looked up again once the array has changed
--INI--
tusk.jit=eager
--FILE--
<?php
function churn($map, $key) {
    $text = isset($map[$key]) ? $map[$key] : "-";
    unset($map[$key]);
    $text .= $map[$key] ?? "-";
    $text .= $map[$key] = "b";
    return $text . $map[$key];
}
for ($round = 0; $round < 12; $round++) $text = churn(["k$round" => "a"], "k$round") . churn(["x" => 1], "k$round");
echo $text;
--EXPECT--
a-bb--bb
