--TEST--
Queries give strings unless asked for numbers, and statements give numbers
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->query('CREATE OR REPLACE TABLE types (a TINYINT, z INT(5) ZEROFILL, u BIGINT UNSIGNED, f FLOAT, d DOUBLE,
    n DECIMAL(6, 2), b BIT(10), at DATETIME(3), t TIME, nothing INT, e TEXT)');
$db->query("INSERT types VALUES (-1, 42, 18446744073709551615, 1.1, 2, 1.5, 513, '2020-01-02 03:04:05.6', '-100:00:01',
    NULL, '')");
show(fn() => $db->query('SELECT * FROM types')->fetch_row());
show(fn() => $db->execute_query('SELECT * FROM types')->fetch_row());
$db->options(MYSQLI_OPT_INT_AND_FLOAT_NATIVE, true);
show(fn() => $db->query('SELECT * FROM types')->fetch_row());
show(fn() => $db->query('SELECT a x FROM types t')->fetch_field());
foreach ([250, 251, 255, 256, 257, 100000] as $size) {
    $text = str_repeat("\0x", $size);
    $text = substr($text, 0, $size);
    show(fn() => $db->execute_query('SELECT ?, 1', [$text])->fetch_row() === [$text, 1]);
}
--EXPECT--
["-1","00042","18446744073709551615","1.1","2","1.50","513","2020-01-02 03:04:05.600","-100:00:01",null,""]
[-1,"00042","18446744073709551615",1.1,2.0,"1.50",513,"2020-01-02 03:04:05.600","-100:00:01",null,""]
[-1,"00042","18446744073709551615",1.1,2.0,"1.50",513,"2020-01-02 03:04:05.600","-100:00:01",null,""]
{"name":"x","orgname":"a","table":"t","orgtable":"types","def":"","db":"test","catalog":"def","max_length":0,"length":4,"charsetnr":63,"flags":32768,"type":1,"decimals":0}
true
true
true
true
true
true
