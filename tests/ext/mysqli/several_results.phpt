--TEST--
multi_query and procedures give several results, and query takes only one statement
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->multi_query('SELECT 1; DO 1; SELECT 2; SELECT nothing');
show(fn() => $db->query('SELECT 0'));
show(function () use ($db) {
    do {
        $result = $db->store_result();
        show(fn() => [$result ? $result->fetch_row() : false, $db->more_results()]);
    } while ($db->next_result());
});
try {
    $db->query('SELECT 1; SELECT 2');
} catch (mysqli_sql_exception $error) {
    echo $error->getSqlState(), "\n";
}

$db->query("CREATE OR REPLACE PROCEDURE twice(n INT) BEGIN SELECT n; SELECT n * 2, 'x'; END");
$call = $db->prepare('CALL twice(?)');
foreach ([4, 5] as $n) {
    $call->execute([$n]);
    do {
        $result = $call->get_result();
        show(fn() => $result ? $result->fetch_all() : false);
    } while ($call->more_results() && $call->next_result());
}
$call->execute([6]);
unset($call);
show(fn() => $db->query('SELECT 3')->fetch_row());
--EXPECT--
mysqli_sql_exception 2014: Commands out of sync; you can't run this command now
[["1"],true]
[false,true]
[["2"],true]
mysqli_sql_exception 1054: Unknown column 'nothing' in 'SELECT'
42000
[[4]]
[[8,"x"]]
false
[[5]]
[[10,"x"]]
false
["3"]
