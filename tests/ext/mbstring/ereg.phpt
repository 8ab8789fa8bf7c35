--TEST--
The mb_ereg family matches, replaces and searches on
--FILE--
<?php
var_dump(mb_eregi('(?<word>Ä\w+) (?<rest>\d*)', 'ein ärger ', $groups));
echo json_encode($groups), "\n";
echo mb_ereg_replace('(\w)(\w*)', '\2\1', 'über maß'), ' ', mb_ereg_replace_callback('ß', fn($m) => strlen($m[0]), 'maß'), "\n";
mb_ereg_search_init('ä1 ö22', '\d+');
while ($found = mb_ereg_search_pos()) echo json_encode($found), "\n";
mb_regex_encoding('ISO-8859-1');
echo bin2hex(implode('|', mb_split("\xe4", "a\xe4\xf6"))), "\n";
--EXPECT--
bool(true)
{"0":"\u00e4rger ","1":"\u00e4rger","2":false,"rest":false,"word":"\u00e4rger"}
berü aßm ma2
[2,1]
[6,2]
617cf6
