--TEST--
Escaping follows the character set and NO_BACKSLASH_ESCAPES
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
echo $db->character_set_name(), ' ', $db->real_escape_string("a'b\"c\\d\0e\n"), "\n";
$db->set_charset('gbk');
foreach (["\xbf\x27", "\xbf\x5c\x27"] as $text) {
    show(fn() => $db->query("SELECT HEX(_binary'{$db->real_escape_string($text)}')")->fetch_row());
}
$db->query("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
echo $db->real_escape_string("a'b\\c"), "\n";
show(fn() => $db->set_charset('unknown'));
show(fn() => [$db->set_charset('utf8'), $db->get_charset()->collation]);
--EXPECT--
utf8mb4 a\'b\"c\\d\0e\n
["BF27"]
["BF5C27"]
a''b\c
mysqli_sql_exception 2019: Invalid character set was provided
[true,"utf8_general_ci"]
