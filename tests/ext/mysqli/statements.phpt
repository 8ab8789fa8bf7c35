--TEST--
A statement reads its bound variables at each run, and assigns rows to others
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
$db->query('CREATE TEMPORARY TABLE t (id INT AUTO_INCREMENT PRIMARY KEY, n INT, x DOUBLE, s BLOB)');
$insert = $db->prepare('INSERT t (n, x, s) VALUES (?, ?, ?)');
show(fn() => $insert->execute());
$insert->bind_param('idb', $n, $x, $blob);
[$n, $x] = ['7', 1];
$insert->send_long_data(2, 'two ');
$insert->send_long_data(2, 'parts');
show(fn() => [$insert->execute(), $insert->insert_id, $insert->affected_rows, $db->insert_id]);
$n = null;
show(fn() => [mysqli_stmt_execute($insert), $insert->execute([3, 0.5, 'list']), $insert->insert_id]);
show(fn() => $insert->execute([1]));

$select = $db->prepare('SELECT n, x, s FROM t ORDER BY id');
$select->bind_result($n, $x, $blob);
$select->execute();
while ($select->fetch()) show(fn() => [$n, $x, $blob]);
$select->execute();
$select->store_result();
$select->data_seek(2);
$select->fetch();
show(fn() => [$select->num_rows, $n, $select->result_metadata()->field_count]);
$select->execute();
$result = $select->get_result();
$select->close();
show(fn() => $result->fetch_assoc());
show(fn() => [$db->execute_query('DELETE FROM t WHERE id > ?', [1]), $db->affected_rows]);
--EXPECT--
mysqli_sql_exception 2031: No data supplied for parameters in prepared statement
[true,1,1,1]
[true,true,3]
ValueError 0: mysqli_stmt::execute(): Argument #1 ($params) must consist of exactly 3 elements, 1 present
[7,1.0,"two parts"]
[null,1.0,null]
[3,0.5,"list"]
[3,3,3]
{"n":7,"x":1.0,"s":"two parts"}
[true,2]
