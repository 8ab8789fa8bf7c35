--TEST--
Emulated and native statements take named and positional parameters
--FILE--
<?php
require __DIR__ . '/connect.inc';

foreach ([true, false] as $emulates) {
    $db = connect([PDO::ATTR_EMULATE_PREPARES => $emulates]);
    show(fn() => rows($db, 'SELECT :a, :b, :a', ['a' => 1, ':b' => "it's \\ \0"]));
    $statement = $db->prepare('SELECT ?, ?, ?, ?');
    $statement->bindParam(1, $number, PDO::PARAM_INT);
    $statement->bindValue(2, true, PDO::PARAM_BOOL);
    $statement->bindValue(3, null);
    $statement->bindValue(4, fopen('data:,stream', 'r'), PDO::PARAM_LOB);
    $number = -7;
    $statement->execute();
    show(fn() => $statement->fetch(PDO::FETCH_NUM));
    show(fn() => rows($db, 'SELECT :a, ?', [1, 2]));
    show(fn() => rows($db, 'SELECT ?, ?', [1]));
    show(fn() => rows($db, 'SELECT :a', ['b' => 1]));
}
$statement = connect()->prepare('SELECT ?');
$statement->execute(['x']);
$statement->debugDumpParams();
--EXPECT--
[["1","it's \\ \u0000","1"]]
[-7,1,null,"stream"]
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: number of bound variables does not match number of tokens
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
[["1","it's \\ \u0000","1"]]
[-7,1,null,"stream"]
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: mixed named and positional parameters
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
SQL: [8] SELECT ?
Sent SQL: [10] SELECT 'x'
Params:  1
Key: Position #0:
paramno=0
name=[0] ""
is_param=1
param_type=2
