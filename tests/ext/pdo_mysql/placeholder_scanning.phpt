--TEST--
Placeholders are sought only where the server would read code
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
show(fn() => rows($db, "SELECT '?\\'?', \"?\", 1 `?`, /* ? */ 1--?, # ?\n ? -- ?", [2, 'x']));
$db->exec("SET sql_mode = 'NO_BACKSLASH_ESCAPES'");
show(fn() => rows($db, "SELECT 'a\\', ?, '?'", ["\\' OR 1"]));
$db->exec("SET sql_mode = 'ANSI_QUOTES'");
show(fn() => rows($db, 'SELECT 1 "a\\", ?', ['x']));

// In GBK, the second byte of a character can be a backslash.
$db = connect([], ';charset=gbk');
show(fn() => rows($db, "SELECT HEX('\xbf\x5c'), ?, '?'", ['x']));
show(fn() => rows($db, 'SELECT HEX(_binary?)', ["\xbf\x27"]));
show(fn() => [$db->quote("a'b"), $db->quote('x', PDO::PARAM_STR | PDO::PARAM_STR_NATL)]);
--EXPECT--
[["?'?","?",1,3.0,"x"]]
[["a\\","\\' OR 1","?"]]
[[1,"x"]]
[["BF5C","x","?"]]
[["BF27"]]
["'a\\'b'","N'x'"]
