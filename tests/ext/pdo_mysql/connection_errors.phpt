--TEST--
Failing to connect and losing the server are errors, and no local file is sent unasked
--FILE--
<?php
require __DIR__ . '/connect.inc';

show(fn() => connect([], ';dbname=missing'));
show(fn() => connect([], ';charset=unknown'));
show(fn() => new Pdo\Mysql('sqlite::memory:'));
$load = "CREATE TEMPORARY TABLE t (a INT); LOAD DATA LOCAL INFILE 'data:,1' INTO TABLE t";
try {
    connect()->exec($load);
} catch (PDOException $error) {
    echo $error->errorInfo[1], "\n";
}
$db = connect([Pdo\Mysql::ATTR_LOCAL_INFILE => true]);
$db->exec($load);
show(fn() => rows($db, 'SELECT a FROM t'));
show(fn() => $db->exec('KILL CONNECTION_ID()'));
show(fn() => $db->exec('DO 1'));
show(fn() => $db->exec('DO 1'));
--EXPECT--
PDOException 1049: SQLSTATE[HY000] [1049] Unknown database 'missing'
PDOException 2019: SQLSTATE[HY000] [2019] Unknown character set
PDOException 0: Pdo\Mysql::__construct() cannot be used for connecting to the "sqlite" driver, either call Pdo\Sqlite::__construct() or PDO::__construct() instead
2068
[[1]]
PDOException 70100: SQLSTATE[70100]: <<Unknown error>>: 1927 Connection was killed
PDOException HY000: SQLSTATE[HY000]: General error: 2006 MySQL server has gone away
PDOException HY000: SQLSTATE[HY000]: General error: 2006 MySQL server has gone away
