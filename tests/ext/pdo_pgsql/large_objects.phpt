--TEST--
A large object is a stream that lasts for its transaction
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->beginTransaction();
$oid = $db->lobCreate();
$stream = $db->lobOpen($oid, 'w');
fwrite($stream, 'large object');
fseek($stream, 6);
show(fn() => [stream_get_contents($stream), feof($stream)]);

$statement = $db->prepare('SELECT ?::oid');
$statement->bindValue(1, $stream, PDO::PARAM_LOB);
$statement->execute();
$statement->bindColumn(1, $column, PDO::PARAM_LOB);
$statement->fetch(PDO::FETCH_BOUND);
show(fn() => stream_get_contents($column));
$db->commit();

$db->beginTransaction();
fclose($stream);
show(fn() => [$db->lobUnlink($oid), $db->commit()]);
show(fn() => $db->lobOpen('1'));
--EXPECT--
["object",true]
"large object"
[true,true]
PDOException HY000: SQLSTATE[HY000]: General error: 7 ERROR:  large object 1 does not exist
