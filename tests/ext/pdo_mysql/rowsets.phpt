--TEST--
nextRowset goes through the results of several statements or of a procedure
--FILE--
<?php
require __DIR__ . '/connect.inc';

function all(PDOStatement $statement): array
{
    do {
        $sets[] = [$statement->rowCount(), $statement->fetchAll(PDO::FETCH_NUM)];
    } while ($statement->nextRowset());
    return $sets;
}

$db = connect();
show(fn() => all($db->query('SELECT 1; DO 1; SELECT 2, 3')));
show(fn() => all($db->query('SELECT 1; SELECT missing')));
show(fn() => $db->exec('DO 1; SELECT missing'));
$db->exec('CREATE OR REPLACE PROCEDURE pair() BEGIN SELECT 1; SELECT 2; END');
foreach ([true, false] as $emulates) {
    $db->setAttribute(PDO::ATTR_EMULATE_PREPARES, $emulates);
    show(fn() => all($db->query('CALL pair()')));
    $pending = $db->query('CALL pair()');
    show(fn() => rows($db, 'SELECT 3'));
    $pending->closeCursor();
    show(fn() => rows($db, 'SELECT 3'));
}
try {
    connect([Pdo\Mysql::ATTR_MULTI_STATEMENTS => false])->exec('DO 1; DO 2');
} catch (PDOException $error) {
    echo $error->getCode(), "\n";
}
--EXPECT--
[[1,[[1]]],[0,[]],[1,[[2,3]]]]
PDOException 42S22: SQLSTATE[42S22]: Column not found: 1054 Unknown column 'missing' in 'SELECT'
PDOException 42S22: SQLSTATE[42S22]: Column not found: 1054 Unknown column 'missing' in 'SELECT'
[[1,[[1]]],[1,[[2]]],[0,[]]]
PDOException HY000: SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[[3]]
[[1,[[1]]],[1,[[2]]],[0,[]]]
PDOException HY000: SQLSTATE[HY000]: General error: 2014 Cannot execute queries while there are pending result sets. Consider unsetting the previous PDOStatement or calling PDOStatement::closeCursor()
[[3]]
42000
