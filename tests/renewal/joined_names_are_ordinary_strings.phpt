--TEST--
A name that is joined again and again can still be changed, and leaves the next one alone
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([], '
    function hook($name) { return "on_" . $name; }
    for ($round = 0; $round < 6; $round++) {
        [$first, $second, $grown] = [hook("save"), hook("load"), "x"];
        $first[0] = "O";
        $second .= "ed";
        for ($i = 0; $i < 40; $i++) $grown = hook($grown);
    }
    echo "$first $second ", hook("save"), " ", hook("load"), " ", strlen($grown);');
--EXPECT--
On_save on_loaded on_save on_load 121
