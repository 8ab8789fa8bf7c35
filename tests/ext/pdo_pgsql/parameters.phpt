--TEST--
Native, unnamed and emulated statements take the same parameters
--FILE--
<?php
require __DIR__ . '/connect.inc';

foreach ([[], [Pdo\Pgsql::ATTR_DISABLE_PREPARES => true], [PDO::ATTR_EMULATE_PREPARES => true]] as $options) {
    $db = connect($options);
    show(fn() => rows($db, 'SELECT :a::int, :b::text, :a::int + 1', ['a' => 1, ':b' => "it's \\"]));
    $statement = $db->prepare("SELECT 1-?::int, ?::bool, ?::text, encode(?, 'hex')");
    $statement->bindParam(1, $number, PDO::PARAM_INT);
    $statement->bindValue(2, false, PDO::PARAM_BOOL);
    $statement->bindValue(3, null);
    $statement->bindValue(4, "\0\xff", PDO::PARAM_LOB);
    foreach ([1, 2, -3] as $number) {
        $statement->execute();
        show(fn() => $statement->fetch(PDO::FETCH_NUM));
    }
    show(fn() => rows($db, 'SELECT :a', ['b' => 1]));
    show(fn() => rows($db, 'SELECT ?::text', ["cut\0short"]));
}
--EXPECT--
[[1,"it's \\",2]]
[0,false,null,"00ff"]
[-1,false,null,"00ff"]
[4,false,null,"00ff"]
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: :b
PDOException 22021: SQLSTATE[22021]: Character not in repertoire: 7 ERROR:  text must not contain any null bytes
[[1,"it's \\",2]]
[0,false,null,"00ff"]
[-1,false,null,"00ff"]
[4,false,null,"00ff"]
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: :b
PDOException 22021: SQLSTATE[22021]: Character not in repertoire: 7 ERROR:  text must not contain any null bytes
[[1,"it's \\",2]]
[0,false,null,"00ff"]
[-1,false,null,"00ff"]
[4,false,null,"00ff"]
PDOException HY093: SQLSTATE[HY093]: Invalid parameter number: parameter was not defined
PDOException 22021: SQLSTATE[22021]: Character not in repertoire: 7 ERROR:  text must not contain any null bytes
