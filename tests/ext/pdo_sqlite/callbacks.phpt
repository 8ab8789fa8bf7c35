--TEST--
SQL calls PHP functions, aggregates and collations, and their exceptions come back
--FILE--
<?php
$db = PDO::connect('sqlite::memory:');
$db->createFunction('twice', fn($n) => 2 * $n);
$db->createAggregate('glue', fn($text, $row, $v) => $text . $v, fn($text) => "[$text]");
$db->createCollation('backwards', fn($a, $b) => strcmp($b, $a));
$db->createFunction('fail', fn() => throw new Exception('from SQL'));
echo $db->query("SELECT glue(twice(v)) FROM (SELECT '1' v UNION SELECT '2' ORDER BY v COLLATE backwards)")->fetchColumn(), "\n";
try {
    $db->query('SELECT glue(fail())');
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[42]
from SQL
