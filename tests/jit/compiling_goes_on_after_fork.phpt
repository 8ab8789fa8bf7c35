--TEST--
Both processes go on compiling after a fork in the middle of it
--FILE--
<?php
function warm($name) {
    eval("function $name(\$n) { for (\$sum = \$i = 0; \$i < \$n; \$i++) \$sum += \$i; return \$sum; }");
    return $name(1400) + $name(100000);
}
for ($round = 0, $failures = 0; $round < 20; $round++) {
    $before = warm("before$round");
    if (pcntl_fork() === 0) exit(warm("child") === $before ? 0 : 1);
    pcntl_wait($status);
    $failures += $status !== 0;
}
echo $failures;
--EXPECT--
0
