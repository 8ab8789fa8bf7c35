--TEST--
The next request gets the same connection with a fresh session, also after a fatal error
--FILE--
<?php
require __DIR__ . '/connect.inc';

require __DIR__ . '/../../renewal/requests.inc';
connect()->exec('CREATE OR REPLACE TABLE visits (id INT)');
$request = 'require "' . __DIR__ . '/connect.inc";
    $db = connect([PDO::ATTR_PERSISTENT => true, Pdo\Mysql::ATTR_INIT_COMMAND => "SET @init = 1"]);
    $link = new mysqli("p:localhost", "tusk", "secret", "test", null, getenv("TUSK_TEST_MYSQL_SOCKET"));
    $plain = connect();
    $db->exec("INSERT visits VALUES (CONNECTION_ID()), ($link->thread_id)");
    $state = "SELECT @init, @secret, @@autocommit, DATABASE(), @@in_transaction";
    echo json_encode([rows($db, $state), $link->query($state)->fetch_row(), $db->getAttribute(PDO::ATTR_EMULATE_PREPARES),
        rows($plain, "SELECT GET_LOCK(\'plain\', 30)")]);
    foreach (["CREATE TEMPORARY TABLE t (a INT)", "SET @secret = 1, autocommit = 0", "INSERT visits VALUES (0)", "USE mysql"] as $sql) {
        $db->exec($sql);
        $link->query($sql);
    }
    $db->setAttribute(PDO::ATTR_EMULATE_PREPARES, false);
    ini_set("display_errors", 0);';
requests([], $request, "$request str_repeat('x', 1 << 40);");
show(fn() => rows(connect(), 'SELECT COUNT(DISTINCT id), MIN(id) > 0 FROM visits'));
--EXPECT--
[[[1,null,1,"test",0]],[null,null,"1","test","0"],true,[[1]]]
[[[1,null,1,"test",0]],[null,null,"1","test","0"],true,[[1]]]
[[2,1]]
