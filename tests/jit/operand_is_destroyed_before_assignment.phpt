--TEST--
If the destructor of an operand throws, the variable keeps its value
--INI--
tusk.jit=eager
--FILE--
<?php
class Parcel {
    function __construct(public int $content) {}
    function __destruct() { if ($this->content % 4 === 3) throw new Exception(); }
}
function unwrap(int $number) {
    $content = 'kept';
    try { $content = (new Parcel($number))->content; } catch (Exception) {}
    return $content;
}
for ($i = 0; $i < 12; $i++) echo unwrap($i), ' ';
--EXPECT--
0 1 2 kept 4 5 6 kept 8 9 10 kept
