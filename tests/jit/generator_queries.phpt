--TEST--
valid(), current() and key() start a generator, follow delegation and see its end
--INI--
tusk.jit=eager
--FILE--
<?php
function inner() { yield "a" => 1; yield "b" => 2; }
function outer() { yield from inner(); yield "c" => 3; }
function drain(Generator $g) {
    for ($text = ""; $g->valid(); $g->next()) $text .= $g->key() . $g->current();
    return $text . var_export($g->current(), true);
}
for ($i = 0; $i < 20; $i++) $last = drain(outer());
echo $last;
--EXPECT--
a1b2c3NULL
