--TEST--
Rows come as lists, maps and objects, and a buffered result can be sought
--FILE--
<?php
require __DIR__ . '/connect.inc';

class Pair
{
    private int $id;

    public function __construct(string $label)
    {
        echo "$label $this->id $this->name\n";
    }
    public $name;
}

$result = connect()->query("SELECT seq id, CONCAT('n', seq) name FROM seq_1_to_5000");
show(fn() => [$result->num_rows, $result->field_count, $result->fetch_row(), $result->lengths]);
show(fn() => [$result->fetch_assoc(), mysqli_fetch_array($result), $result->fetch_object(), $result->fetch_column(1)]);
$result->fetch_object(Pair::class, ['made']);
show(fn() => [$result->data_seek(4998), $result->fetch_all(MYSQLI_ASSOC), $result->fetch_row(), $result->data_seek(5000)]);
show(fn() => [$result->data_seek(2500), $result->fetch_row(), count(iterator_to_array($result))]);
show(fn() => connect()->query('SELECT 1, 2 a, 3 a')->fetch_assoc());
$result->free();
show(fn() => $result->fetch_row());
--EXPECT--
[5000,2,["1","n1"],[1,2]]
[{"id":"2","name":"n2"},{"0":"3","id":"3","1":"n3","name":"n3"},{"id":"4","name":"n4"},"n5"]
made 6 n6
[true,[{"id":"4999","name":"n4999"},{"id":"5000","name":"n5000"}],null,false]
[true,["2501","n2501"],5000]
{"1":"1","a":"3"}
Error 0: mysqli_result object is already closed
