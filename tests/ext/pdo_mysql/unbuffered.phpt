--TEST--
Unbuffered rows take no memory, and hold the connection until the cursor is closed
--INI--
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/connect.inc';

foreach ([true, false] as $emulates) {
    $db = connect([Pdo\Mysql::ATTR_USE_BUFFERED_QUERY => false, PDO::ATTR_EMULATE_PREPARES => $emulates]);
    echo iterator_count($db->query("SELECT REPEAT('x', 1000) FROM seq_1_to_20000")), "\n";
    $statement = $db->query('SELECT seq FROM seq_1_to_3');
    try {
        $db->query('SELECT 1');
    } catch (PDOException $error) {
        echo $error->errorInfo[1], "\n";
    }
    show(fn() => [$statement->fetchColumn(), $statement->execute(), $statement->fetchColumn()]);
    unset($statement, $error);
    show(fn() => rows($db, 'SELECT 1'));
}
--EXPECT--
20000
2014
[1,true,1]
[[1]]
20000
2014
[1,true,1]
[[1]]
