--TEST--
Parameters are bound by name and position, and errors follow the error mode
--FILE--
<?php
$db = new PDO('sqlite::memory:');
$db->exec('CREATE TABLE t (id INTEGER PRIMARY KEY, v)');
$insert = $db->prepare('INSERT INTO t VALUES (:id, :v)');
$insert->bindParam('id', $id, PDO::PARAM_INT);
$insert->bindValue(':v', "a\0b", PDO::PARAM_LOB);
foreach ([1, 2] as $id) $insert->execute();
$select = $db->prepare('SELECT id, length(v) n FROM t WHERE id = ?');
$select->execute([2]);
$select->bindColumn('n', $length, PDO::PARAM_INT);
var_dump($select->fetch(PDO::FETCH_BOUND), $length, $db->lastInsertId());
$select->closeCursor();
try {
    $insert->execute();
} catch (PDOException $e) {
    echo $e->getCode(), ' ', $e->getMessage(), "\n";
}
$db->setAttribute(PDO::ATTR_ERRMODE, PDO::ERRMODE_SILENT);
var_dump($db->query('SELECT nothing_here'));
echo json_encode($db->errorInfo()), "\n";
$db->beginTransaction();
var_dump($db->exec('DELETE FROM t'));
$db->rollBack();
var_dump($db->query('SELECT count(*) FROM t')->fetchColumn());
--EXPECT--
bool(true)
int(3)
string(1) "2"
23000 SQLSTATE[23000]: Integrity constraint violation: 19 UNIQUE constraint failed: t.id
bool(false)
["HY000",1,"no such column: nothing_here"]
int(2)
int(2)
