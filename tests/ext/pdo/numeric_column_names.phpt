--TEST--
A column that is named like a number gives one element
--FILE--
<?php
echo json_encode(new PDO('sqlite::memory:')->query('SELECT 2, 1')->fetchAll(PDO::FETCH_ASSOC));
--EXPECT--
[{"2":2,"1":1}]
