--TEST--
A blocked signal stays pending while code is assembled on another thread
--FILE--
<?php
for ($i = $sum = 0; $i < 100000; $i++) $sum += $i;
pcntl_sigprocmask(SIG_BLOCK, [SIGUSR1]);
posix_kill(getmypid(), SIGUSR1);
usleep(10000);
var_dump(pcntl_sigtimedwait([SIGUSR1], $info, 1) === SIGUSR1);
--EXPECT--
bool(true)
