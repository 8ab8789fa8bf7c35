--TEST--
The next request gets the same database, without the transaction, callbacks and settings of the last
--FILE--
<?php
require __DIR__ . '/../../renewal/requests.inc';
$connect = '$db = PDO::connect("sqlite::memory:", options: [PDO::ATTR_PERSISTENT => true]);';
requests([], $connect . '
    $db->exec("CREATE TABLE IF NOT EXISTS visits (kept); INSERT INTO visits VALUES (1)");
    $db->exec("CREATE TEMPORARY TABLE t (a); ATTACH \':memory:\' AS other");
    echo json_encode($db->query("SELECT foreign_keys, (SELECT count(*) FROM pragma_function_list WHERE name = \'mine\')
        FROM pragma_foreign_keys")->fetch(PDO::FETCH_NUM));
    $db->createFunction("mine", fn() => $db::class);
    $db->exec("PRAGMA foreign_keys = 1; BEGIN; INSERT INTO visits VALUES (0)");
    $unfinished = $db->query("SELECT mine() FROM visits");
    ini_set("display_errors", 0);
    str_repeat("x", 1 << 40);',
    $connect . 'echo json_encode($db->query("SELECT count(*), min(kept) FROM visits")->fetch(PDO::FETCH_NUM));');
--EXPECT--
[0,0]
[8,1]
