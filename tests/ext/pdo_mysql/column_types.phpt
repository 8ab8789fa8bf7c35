--TEST--
Numbers are native unless fetches are stringified, and columns are described
--FILE--
<?php
require __DIR__ . '/connect.inc';

connect()->exec("CREATE OR REPLACE TABLE types (id INT PRIMARY KEY, f FLOAT, n DECIMAL(4, 2), b BIT(3), s BLOB);
    INSERT types VALUES (1, 1.1, 2, 5, NULL)");
foreach ([true, false] as $emulates) {
    $db = connect([PDO::ATTR_EMULATE_PREPARES => $emulates]);
    show(fn() => $db->query('SELECT * FROM types')->fetchObject());
    $db->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);
    show(fn() => rows($db, 'SELECT * FROM types'));
}
$statement = $db->query('SELECT * FROM types');
show(fn() => [$statement->getColumnMeta(0), $statement->getColumnMeta(2), $statement->getColumnMeta(5)]);
$db->setAttribute(PDO::ATTR_FETCH_TABLE_NAMES, true);
show(fn() => $db->query('SELECT id FROM types t')->fetch(PDO::FETCH_ASSOC));
--EXPECT--
{"id":1,"f":1.1,"n":"2.00","b":5,"s":null}
[["1","1.1","2.00","5",null]]
{"id":1,"f":1.1,"n":"2.00","b":5,"s":null}
[["1","1.1","2.00","5",null]]
[{"native_type":"LONG","pdo_type":1,"flags":["not_null","primary_key"],"table":"types","name":"id","len":11,"precision":0},{"native_type":"NEWDECIMAL","pdo_type":2,"flags":[],"table":"types","name":"n","len":6,"precision":2},false]
{"t.id":"1"}
