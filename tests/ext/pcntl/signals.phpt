--TEST--
Handlers wait for a dispatch, or interrupt loops, calls and sleep
--FILE--
<?php
$count = 0;
pcntl_signal(SIGUSR1, function (int $signal, array $info) use (&$count) { $count += $info['signo'] === SIGUSR1; });
posix_kill(getmypid(), SIGUSR1);
var_dump($count, pcntl_signal_dispatch(), $count);

function signal_soon() {
    if (pcntl_fork() > 0) return;
    usleep(20000);
    posix_kill(posix_getppid(), SIGUSR1);
    exit(3);
}
function add(int $a, int ...$rest) { return $a + count($rest); }
pcntl_async_signals(true);
signal_soon();
for ($turns = $sum = 0; $count < 2; $turns++) $sum = add($sum, 1);
var_dump($sum === $turns);
pcntl_wait($status);
var_dump(pcntl_wexitstatus($status));

pcntl_signal(SIGUSR1, fn() => throw new Exception('interrupted'));
foreach ([function () { while (true); }, fn() => sleep(30)] as $wait) {
    try {
        signal_soon();
        $wait();
    } catch (Exception $e) {
        echo $e->getMessage(), "\n";
    }
    pcntl_wait($status);
}
--EXPECT--
int(0)
bool(true)
int(1)
bool(true)
int(3)
interrupted
interrupted
