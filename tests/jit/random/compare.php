<?php
// compare.php FIRST_SEED COUNT
// Runs random programs in the interpreter, compiled, compiled with failing guards and, for one in eight, as a later
// request of one engine. It prints the shrunk form of each program whose runs differ, and fails if there is one.

declare(strict_types=1);

require __DIR__ . '/ProgramGenerator.php';

const MOST_REPORTED = 4;

final class Runner
{
    private string $prelude;
    private string $path;

    public function __construct()
    {
        $this->prelude = file_get_contents(__DIR__ . '/prelude.php');
        $this->path = tempnam(sys_get_temp_dir(), 'tusk-jit-');
    }

    public function __destruct()
    {
        unlink($this->path);
    }

    /**
     * @param list<string> $lines
     * @return ?string the settings under which the program differs from the interpreter's run
     */
    public function findDifference(array $lines, int $seed): ?string
    {
        file_put_contents($this->path, $this->prelude . implode("\n", $lines) . "\n");
        $expected = $this->run(['tusk.jit=off']);
        // Where a limit is reached depends on the speed and on what is allocated.
        if (preg_match('/Maximum execution time|Allowed memory size|Parse error/', $expected)) {
            return null;
        }
        foreach ([['tusk.jit=eager'], ['tusk.jit=eager', "tusk.jit_stress=$seed"]] as $settings) {
            if ($this->run($settings) !== $expected) {
                return implode(' ', $settings);
            }
        }
        if ($seed % 8 === 0 && $this->run(['tusk.jit=eager'], requests: 3) !== $expected) {
            return 'tusk.jit=eager in the third request';
        }
        return null;
    }

    /**
     * @param list<string> $settings
     * @return string what the last request prints, and the exit status
     */
    private function run(array $settings, int $requests = 1): string
    {
        $options = array_map(fn (string $setting): string => "-d$setting", [...$settings, 'max_execution_time=2', 'memory_limit=64M']);
        $process = proc_open([PHP_BINARY, '-n', ...$options, "--repeat=$requests", $this->path], [1 => ['pipe', 'w'], 2 => ['redirect', 1]], $pipes);
        return array_last(explode("Finished execution, repeating...\n", stream_get_contents($pipes[1]))) . proc_close($process);
    }
}

/**
 * Drops runs of lines for as long as the difference stays.
 *
 * @param list<string> $lines
 * @return list<string>
 */
function shrink(Runner $runner, array $lines, int $seed): array
{
    foreach ([8, 5, 4, 3, 2, 1, 2, 1] as $length) {
        for ($start = count($lines) - $length; $start >= 0; $start--) {
            $shorter = $lines;
            array_splice($shorter, $start, $length);
            if (count($shorter) < count($lines) && $runner->findDifference($shorter, $seed)) {
                $lines = $shorter;
            }
        }
    }
    return $lines;
}

[$first, $count] = [(int) $argv[1], (int) $argv[2]];
$runner = new Runner();
$different = 0;
for ($seed = $first; $seed < $first + $count && $different < MOST_REPORTED; $seed++) {
    $lines = new ProgramGenerator($seed)->generate();
    if ($runner->findDifference($lines, $seed)) {
        $lines = shrink($runner, $lines, $seed);
        echo "// Seed $seed differs with {$runner->findDifference($lines, $seed)}, after prelude.php:\n", implode("\n", $lines), "\n\n";
        $different++;
    }
}
echo $seed - $first, " programs, $different different\n";
exit($different ? 1 : 0);
