--TEST--
A result is read by row, column or cell, and describes its fields
--FILE--
<?php
require __DIR__ . '/connect.inc';

class Row
{
    public int $n;
    public $s;

    public function __construct(public string $label) {}
}

$db = connect();
pg_query($db, "CREATE TEMPORARY TABLE t AS SELECT n, nullif(repeat('x', n), '') s FROM generate_series(0, 3) n");
$result = pg_query($db, 'SELECT * FROM t');
show(fn() => [pg_fetch_array($result), pg_fetch_assoc($result), pg_fetch_object($result, null, Row::class, ['made'])]);
show(fn() => [pg_fetch_result($result, null, 's'), pg_fetch_row($result), pg_result_seek($result, 1), pg_fetch_object($result)]);
show(fn() => [pg_num_rows($result), pg_fetch_all($result, PGSQL_NUM), pg_fetch_all_columns($result, 1)]);
show(fn() => [pg_field_name($result, 1), pg_field_type($result, 0), pg_field_table($result, 0), pg_field_is_null($result, 0, 's')]);
show(fn() => pg_field_name($result, 2));
show(fn() => pg_affected_rows(pg_query($db, 'DELETE FROM t')));
pg_free_result($result);
show(fn() => pg_num_rows($result));
--EXPECT--
[{"0":"0","n":"0","1":null,"s":null},{"n":"1","s":"x"},{"n":2,"s":"xx","label":"made"}]
["xxx",false,true,{"n":"1","s":"x"}]
[4,[["0",null],["1","x"],["2","xx"],["3","xxx"]],[null,"x","xx","xxx"]]
["s","int4","t",1]
ValueError 0: pg_field_name(): Argument #2 ($field) must be less than the number of fields for this result set
4
Error 0: PostgreSQL result has already been closed
