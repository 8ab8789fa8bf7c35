--TEST--
$GLOBALS['name'] follows a variable that comes, changes and goes, and asking for it does not make it
--INI--
tusk.jit=eager
--FILE--
<?php
function late() { return $GLOBALS['late'] ?? "-"; }
function swap() {
    global $late;
    $old = $GLOBALS['late'];
    $late = "new";
    return $old . $GLOBALS['late'];
}
function asks() { return isset($GLOBALS['asked']) || isset($_SERVER['NO_SUCH_NAME']); }
for ($round = 0; $round < 12; $round++) {
    $text = late() . (int) asks();
    $late = "a$round";
    $text .= late() . swap() . late();
    unset($late);
}
$GLOBALS['first'] = $GLOBALS['other'] = 1;
$GLOBALS['asked'] = 1;
echo $text, " ", array_key_last($GLOBALS);
--EXPECT--
-0a11a11newnew asked
