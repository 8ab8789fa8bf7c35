--TEST--
Tusk\inspect describes how a value is stored, without changing it
--FILE--
<?php
use function Tusk\inspect;

function show(array $description) {
    echo preg_replace('/"address":"\w+",/', '', json_encode($description)), "\n";
}

$number = 5;
$alias = &$number;
show(inspect($number));
show(inspect('literal'));
$made = str_repeat('abc', $number);
$copy = $made;
show(inspect($made));

show(inspect([$made, 1.5]));
$first = ['x' => $number, 'y' => 1];
$second = ['x' => $number, 'y' => 2];
show(inspect($first, 0));
var_dump(inspect($first)['keys']['address'] === inspect($second)['keys']['address']);
$map = [$made => 1, 9 => 2];
unset($map[$made]);
show(inspect($map, 0));

class Node { public int $id; private $self; function __construct() { $this->self = $this; } }
$node = new Node;
show(inspect($node, 5));
try { inspect(1, -1); } catch (ValueError $error) { echo $error->getMessage(); }
?>
--EXPECT--
{"type":"int","references":2,"value":5,"bytes":0}
{"type":"string","references":0,"count":null,"interned":true,"length":7,"bytes":24}
{"type":"string","references":0,"count":2,"interned":false,"length":15,"bytes":32}
{"type":"array","references":0,"count":0,"layout":"list","size":2,"holes":0,"capacity":2,"keys":null,"bytes":96,"elements":[{"type":"string","references":0,"count":3,"interned":false,"length":15,"bytes":32},{"type":"float","references":0,"value":1.5,"bytes":0}]}
{"type":"array","references":0,"count":1,"layout":"record","size":2,"holes":0,"capacity":2,"keys":{"count":null,"shared":true,"bytes":160},"bytes":96}
bool(true)
{"type":"array","references":0,"count":1,"layout":"map","size":1,"holes":1,"capacity":4,"keys":{"count":1,"shared":false,"bytes":160},"bytes":128}
{"type":"object","references":0,"count":2,"class":"Node","id":1,"bytes":64,"slots":[{"name":"id","class":"Node","offset":32,"empty":"uninitialized"},{"name":"self","class":"Node","offset":48,"value":{"type":"object","references":0,"count":2,"class":"Node","id":1,"bytes":64}}],"dynamic":null}
Tusk\inspect(): Argument #2 ($depth) must be greater than or equal to 0
