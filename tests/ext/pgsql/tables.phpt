--TEST--
pg_insert and its siblings write SQL in which values stay values
--FILE--
<?php
require __DIR__ . '/connect.inc';

$db = connect();
pg_query($db, 'CREATE TABLE "odd table" (id int NOT NULL DEFAULT 7, name text, flag bool)');
show(fn() => pg_meta_data($db, 'odd table')['id']);
show(fn() => pg_convert($db, 'odd table', ['id' => '1', 'name' => "a'", 'flag' => 'yes']));
show(fn() => pg_insert($db, 'odd table', ['id' => null, 'name' => "'); --", 'flag' => null]) instanceof PgSql\Result);
show(fn() => [pg_update($db, 'odd table', ['flag' => false], ['flag' => null]), pg_select($db, 'odd table', ['id' => 7])]);
show(fn() => pg_delete($db, 'odd table', ['id' => '7 OR true']));
show(fn() => pg_delete($db, 'odd table', ['id' => null, 'flag' => false], PGSQL_DML_STRING));
show(fn() => [pg_delete($db, 'odd table', []), pg_delete($db, 'odd table', ['id' => 7]), pg_select($db, 'odd table')]);
pg_query($db, 'DROP TABLE "odd table"');
--EXPECT--
{"num":1,"type":"int4","len":4,"not null":true,"has default":true,"array dims":0,"is enum":false}
{"\"id\"":"1","\"name\"":"'a'''","\"flag\"":"'t'"}
true
[true,[{"id":"7","name":"'); --","flag":"f"}]]
TypeError 0: pg_delete(): Field "id" must be of type int4, string given
"DELETE FROM \"odd table\" WHERE \"id\" IS NULL AND \"flag\"='f';"
[false,true,[]]
