--TEST--
A computed property name meets known properties, types, visibility, magic, references and lazy objects
--INI--
tusk.jit=eager
--FILE--
<?php
#[AllowDynamicProperties]
class Row {
    public $plain = 1;
    public int $typed = 2;
    private $hidden = 3;
    public $hooked { get => "got"; set { echo "hook "; } }
    function __get($name) { return "magic $name"; }
}
function exchange($row, $name, $value) {
    $before = $row->plain;
    $old = $row->$name;
    $row->$name = $value;
    return [$before, $old, $row->$name, $row->plain, isset($row->$name)];
}
for ($round = 0; $round < 12; $round++) exchange(new Row, "plain", "5");
foreach (["plain", "typed", "hooked", "dynamic", "hidden"] as $name) {
    try {
        echo json_encode(exchange(new Row, $name, "5")), "\n";
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
$row = new Row;
$alias = &$row->plain;
exchange($row, "plain", "through");
echo $alias, "\n";
$ghost = new ReflectionClass(Row::class)->newLazyGhost(function ($row) { $row->plain = "woken"; });
echo json_encode(exchange($ghost, "plain", null)), "\n";
--EXPECT--
[1,1,"5","5",true]
[1,2,5,1,true]
hook [1,"got","got",1,true]
[1,"magic dynamic","5",1,true]
Cannot access private property Row::$hidden
through
["woken","woken",null,null,false]
