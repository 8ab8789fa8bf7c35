--TEST--
count() in compiled code follows a builtin container, and a subclass that overrides it
--INI--
tusk.jit=eager
--FILE--
<?php
class Padded extends SplQueue { function count(): int { return parent::count() + 100; } }
function fill(SplQueue $queue) {
    for ($i = $sum = 0; $i < 10; $i++) { $queue[] = $i; $sum += count($queue); }
    return $sum;
}
for ($i = 0; $i < 10; $i++) $plain = fill(new SplQueue());
echo $plain, " ", fill(new Padded());
--EXPECT--
55 1055
