--TEST--
Each fetch mode shapes rows as PHP does
--FILE--
<?php
class Item {
    private int $id;
    public $kind;
    function __construct(public $extra = null) {}
    function __toString() { return "$this->id/$this->kind/$this->extra"; }
}
$db = new PDO('sqlite::memory:');
$db->exec("CREATE TABLE t (kind, id); INSERT INTO t VALUES ('a', 1), ('a', 2), ('b', 3)");
$all = fn(...$how) => print(json_encode($db->query('SELECT * FROM t')->fetchAll(...$how)) . "\n");
foreach ([PDO::FETCH_BOTH, PDO::FETCH_NUM, PDO::FETCH_OBJ, PDO::FETCH_KEY_PAIR] as $mode) $all($mode);
$all(PDO::FETCH_GROUP | PDO::FETCH_BOTH);
$all(PDO::FETCH_UNIQUE | PDO::FETCH_COLUMN);
$all(PDO::FETCH_FUNC, fn($kind, $id) => "$kind$id");
echo implode(' ', $db->query('SELECT * FROM t')->fetchAll(PDO::FETCH_CLASS, 'Item', ['x'])), "\n";
foreach ($db->query('SELECT * FROM t', PDO::FETCH_LAZY) as $i => $row) echo $i, $row->kind, $row[1], "\n";
echo json_encode($db->query('SELECT 1 a, 2 a')->fetch(PDO::FETCH_NAMED)), "\n";
$rows = $db->query('SELECT * FROM t')->fetchAll(PDO::FETCH_ASSOC);
$rows[0]['new'] = 1;
echo json_encode($rows), "\n";
--EXPECT--
[{"kind":"a","0":"a","id":1,"1":1},{"kind":"a","0":"a","id":2,"1":2},{"kind":"b","0":"b","id":3,"1":3}]
[["a",1],["a",2],["b",3]]
[{"kind":"a","id":1},{"kind":"a","id":2},{"kind":"b","id":3}]
{"a":2,"b":3}
{"a":[{"id":1,"1":1},{"id":2,"1":2}],"b":[{"id":3,"1":3}]}
{"a":2,"b":3}
["a1","a2","b3"]
1/a/x 2/a/x 3/b/x
0a1
1a2
2b3
{"a":[1,2]}
[{"kind":"a","id":1,"new":1},{"kind":"a","id":2},{"kind":"b","id":3}]
