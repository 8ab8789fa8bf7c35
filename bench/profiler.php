<?php
// What --profile costs: build/tusk bench/profiler.php [ROUNDS]
declare(strict_types=1);

const WORKLOADS = [
    'calls' => 'function f($n) { return $n < 2 ? $n : f($n - 1) + f($n - 2); } f(39);',
    'loops' => 'for ($i = $x = 0; $i < 300000000; ++$i) $x = ($x + $i) % 1000003;',
    'objects' => 'class P { function __construct(public $next) {} }
        for ($i = 0; $i < 20000; ++$i) for ($j = 0, $p = null; $j < 1000; ++$j) $p = new P($p);',
    'builtins' => 'for ($i = 0; $i < 2000000; ++$i) json_encode(explode(" ", preg_replace("/a/", "b", "a b $i")));',
];

function children_seconds(): float
{
    $usage = getrusage(1);
    return $usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']
        + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) / 1e6;
}

function cpu_seconds(string ...$arguments): float
{
    $before = children_seconds();
    proc_close(proc_open([PHP_BINARY, ...$arguments], [], $pipes)) === 0 or exit(1);
    return children_seconds() - $before;
}

foreach (WORKLOADS as $name => $code) {
    [$off, $on] = [INF, INF];
    for ($round = 0; $round < ($argv[1] ?? 7); ++$round) {
        $off = min($off, cpu_seconds('-r', $code));
        $on = min($on, cpu_seconds('--profile=/dev/null', '-r', $code));
    }
    printf("%-9s %.3f s, profiled %.3f s: %+.1f%%\n", $name, $off, $on, 100 * ($on / $off - 1));
}
