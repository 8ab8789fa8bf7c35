--TEST--
A record is written whole while a value in it adds keys to the table that it shares
--FILE--
<?php
function record($value) {
    $row = [];
    $row["first"] = $value;
    $row["second"] = 2;
    return $row;
}
class Grower {
    function __serialize() {
        $row = record(1);
        $row["third"] = 3;
        $row["fourth"] = 4;
        return [$row];
    }
}
echo serialize([record(new Grower), record(0)]), "\n";
--EXPECT--
a:2:{i:0;a:2:{s:5:"first";O:6:"Grower":1:{i:0;a:4:{s:5:"first";i:1;s:6:"second";i:2;s:5:"third";i:3;s:6:"fourth";i:4;}}s:6:"second";i:2;}i:1;a:2:{s:5:"first";i:0;s:6:"second";i:2;}}
