--TEST--
A destructor met in a compiled loop runs before the next statement
--INI--
tusk.jit=eager
--FILE--
<?php
class Noisy { function __destruct() { echo "destroyed "; } }
$items = array_fill(0, 30, "text");
$items[28] = new Noisy();
for ($i = 0; $i < 30; $i++) {
    $items[$i] = null;
    if ($i >= 27) echo $i, " ";
}
echo "end";
--EXPECT--
27 destroyed 28 29 end
