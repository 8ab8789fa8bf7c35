--TEST--
Placeholders are sought only where the server would read code
--FILE--
<?php
require __DIR__ . '/connect.inc';

foreach ([false, true] as $emulates) {
    $db = connect([PDO::ATTR_EMULATE_PREPARES => $emulates]);
    show(fn() => rows($db, <<<'SQL'
        SELECT '{"a": 1}'::jsonb ?? 'a', '?\', E'\'?', $$ ? $$, $x$ $$ :a $x$, 1 AS "?", (ARRAY[1, 2])[1:1],
            /* /* ? */ ? */ ?::int -- ?
        SQL, [5]));
    $db->exec('SET standard_conforming_strings = off; SET escape_string_warning = off');
    show(fn() => rows($db, "SELECT '\\'?', ?::text", ["\\'"]));
    $db->exec("SET client_encoding = 'SJIS'");
    show(fn() => rows($db, "SELECT length('\x95\x5c'), length(?), '?'", ["\x95\x5c'"]));
}
--EXPECT--
[[true,"?\\","'?"," ? "," $$ :a ",1,"{1}",5]]
[["'?","\\'"]]
[[1,2,"?"]]
[[true,"?\\","'?"," ? "," $$ :a ",1,"{1}",5]]
[["'?","\\'"]]
[[1,2,"?"]]
