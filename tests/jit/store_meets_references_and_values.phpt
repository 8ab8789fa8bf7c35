--TEST--
One store goes through a reference at times, and respects its type
--INI--
tusk.jit=eager
--FILE--
<?php
class Box { public $any = "old"; public int $number = 0; }
function put_element(&$array, $key, $value, &$other) {
    $before = $other;
    $array[$key] = $value;
    return "$before>$other";
}
function put_property($box, $value, &$other) {
    $before = $other;
    $box->any = $value;
    return "$before>$other";
}
for ($round = 0; $round < 12; $round++) {
    $text = "s$round";
    $array = ["direct" => "d$round", "shared" => &$text];
    [$plain, $sharing] = [new Box, new Box];
    $sharing->any = &$text;
    $results = [
        put_element($array, "direct", "a$round", $text), put_element($array, "shared", "b$round", $text),
        put_property($plain, "c$round", $text), put_property($sharing, "d$round", $text), $array["direct"], $plain->any,
    ];
}
echo implode(" ", $results), "\n";
$array["typed"] = &$plain->number;
put_element($array, "typed", "7", $text);
var_dump($plain->number);
--EXPECT--
s11>s11 s11>b11 b11>b11 b11>d11 a11 c11
int(7)
