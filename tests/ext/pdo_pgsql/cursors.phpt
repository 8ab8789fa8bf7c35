--TEST--
Rows can be scrolled through, or arrive one at a time
--INI--
memory_limit=8M
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$statement = $db->prepare('SELECT generate_series(1, ?::int)', [PDO::ATTR_CURSOR => PDO::CURSOR_SCROLL]);
$statement->execute([5]);
foreach ([[PDO::FETCH_ORI_LAST], [PDO::FETCH_ORI_PRIOR], [PDO::FETCH_ORI_ABS, 2], [PDO::FETCH_ORI_REL, 9]] as $move) {
    show(fn() => $statement->fetch(PDO::FETCH_NUM, ...$move));
}

$statement = $db->prepare("SELECT repeat('x', 1000) FROM generate_series(1, 20000)", [PDO::ATTR_PREFETCH => 0]);
$statement->execute();
echo iterator_count($statement), "\n";
$statement->execute();
show(fn() => rows($db, 'SELECT 1'));
show(fn() => $statement->fetchAll());
$db->query($statement->queryString);
--EXPECTF--
[5]
[4]
[2]
false
20000
[[1]]
PDOException 24000: SQLSTATE[24000]: Invalid cursor state: 7 the rest of this unbuffered result was dropped by another command

Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
