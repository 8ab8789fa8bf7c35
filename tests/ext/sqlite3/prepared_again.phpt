--TEST--
A text that is prepared again behaves as if it were compiled anew
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->enableExceptions(true);
function ask(string $sql, ...$values): string {
    global $db;
    for ($round = 0; $round < 3; $round++) {
        try {
            $statement = $db->prepare($sql);
        } catch (Exception $e) {
            return $e->getMessage();
        }
        foreach ($values as $i => $value) $statement->bindValue($i + 1, $value);
        $row = $statement->execute()->fetchArray(SQLITE3_ASSOC);
    }
    return json_encode($row);
}
$db->exec('CREATE TABLE t (a); INSERT INTO t VALUES (1), (2)');
echo ask('SELECT * FROM t'), "\n";
echo ask('SELECT ? AS v', 'bound'), ask('SELECT ? AS v'), "\n";

$db->exec('ALTER TABLE t ADD b');
echo ask('SELECT * FROM t'), "\n";

$drop = $db->prepare('DROP TABLE t');
ask('SELECT * FROM t');
$drop->execute();
echo ask('SELECT * FROM t'), "\n";

foreach (['BEGIN' => 'ROLLBACK', 'SAVEPOINT s' => 'ROLLBACK TO s'] as $begin => $undo) {
    $db->exec("$begin; CREATE TABLE u (a)");
    ask('SELECT * FROM u');
    $db->exec($undo);
    echo ask('SELECT * FROM u'), "\n";
}
$db->exec('RELEASE s');

ask('SELECT abs(-1) AS v');
$db->createFunction('abs', fn () => 'mine', 1);
echo ask('SELECT abs(-1) AS v'), "\n";

ask('SELECT 1');
ask('nonsense');
$first = $db->prepare('SELECT 1');
echo $db->lastErrorCode(), "\n";
echo ask('SELECT 1'), json_encode($first->execute()->fetchArray(SQLITE3_NUM)), "\n";

$db->setAuthorizer(fn () => SQLite3::DENY);
echo ask('SELECT 1'), "\n";
var_dump($db->close());
--EXPECT--
{"a":1}
{"v":"bound"}{"v":null}
{"a":1,"b":null}
Unable to prepare statement: no such table: t
Unable to prepare statement: no such table: u
Unable to prepare statement: no such table: u
{"v":"mine"}
0
{"1":1}[1]
Unable to prepare statement: not authorized
bool(true)
