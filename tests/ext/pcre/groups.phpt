--TEST--
Named, unmatched and trailing groups
--FILE--
<?php
foreach ([0, PREG_UNMATCHED_AS_NULL, PREG_OFFSET_CAPTURE] as $flags) {
    preg_match('/(?<x>a)(b)?(c)(d)?/', 'ac', $groups, $flags);
    echo json_encode($groups), "\n";
}
preg_match_all('/(?<x>a)|(b)/', 'ab', $groups);
echo json_encode($groups), "\n";
var_dump(preg_match('/a/u', "\xff"), preg_last_error() === PREG_BAD_UTF8_ERROR);
--EXPECT--
{"0":"ac","x":"a","1":"a","2":"","3":"c"}
{"0":"ac","x":"a","1":"a","2":null,"3":"c","4":null}
{"0":["ac",0],"x":["a",0],"1":["a",0],"2":["",-1],"3":["c",1]}
{"0":["a","b"],"x":["a",""],"1":["a",""],"2":["","b"]}
bool(false)
bool(true)
