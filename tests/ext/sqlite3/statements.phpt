--TEST--
Statements bind, fetch and close with their database
--FILE--
<?php
$db = new SQLite3(':memory:');
$db->exec('CREATE TABLE t (id INTEGER, data BLOB)');
$insert = $db->prepare('INSERT INTO t VALUES (?, :data)');
$insert->bindValue(1, 7);
$insert->bindValue('data', 'hello', SQLITE3_BLOB);
$insert->execute();
$result = $db->query('SELECT * FROM t');
echo json_encode([$result->fetchArray(), $result->fetchArray(), $db->querySingle('SELECT count(*) FROM t')]), "\n";
$blob = $db->openBlob('t', 'data', 1, 'main', SQLITE3_OPEN_READWRITE);
fwrite($blob, 'J');
rewind($blob);
echo stream_get_contents($blob), "\n";
fclose($blob);
$db->close();
try {
    $result->fetchArray();
} catch (Error $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[{"0":7,"id":7,"1":"hello","data":"hello"},false,1]
Jello
The SQLite3Result object has not been correctly initialised or is already closed
