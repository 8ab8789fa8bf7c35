<?php
// Times the 100 functions that applications call most, on a small and a large input each, beside another PHP.
//
//   build/tusk bench/functions.php REFERENCE_PHP [FUNCTION...]
//
// The two take turns, and the least CPU time of each counts. The other PHP runs with OPcache. A time includes one round
// of the loop, which takes the call's first input from an array, so that no compiler can fold the call or hoist it.
// The exit status is 1 if a result differs, or if a call is slower by more than noise.

declare(strict_types=1);

const SIZES = ['small' => 1, 'large' => 400];
const TURNS = 5;
const RUNS_PER_TURN = 3;
const NANOSECONDS_PER_RUN = 500_000;
/** Enough for a JIT to have done its work on a short call. */
const WARM_UP_NANOSECONDS = 2_500_000;
const NOISE = 0.9;

// Each call may use the variables that `inputs` names. `$copy` is a new copy of the variable in brackets.
const CALLS = [
    'is_array($list)', 'strlen($text)', 'substr($text, 2, -2)', 'ord($letter)', 'is_string($text)', 'count($list)',
    'is_object($object)', 'array_key_exists($key, $map)', 'in_array($key, $words, true)',
    'preg_match("/(\w+)&(\d+)$/", $text, $groups)', 'strtolower($text)', 'trim($padded)', 'is_float($float)',
    'is_bool($int)', 'strpos($text, "&42")', 'get_class($object)', 'is_null($text)', 'ltrim($padded)', 'abs($int)',
    'str_replace("fox", "wolf", $text)', 'array_pop($words); $words[] = $key',
    'array_splice($list, 1, 1, [$int])', 'is_numeric($digits)', 'substr_count($text, " ")',
    'preg_replace("/\s+/", "_", $text)', 'implode(", ", $words)', 'preg_quote($text, "/")', 'array_merge($map, $list)',
    'htmlspecialchars($text)', 'property_exists($object, $key)', 'preg_match_all("/\w+/", $text, $groups)',
    'is_int($int)', 'str_starts_with($text, $start)', 'explode(" ", $text)', 'mb_substr($accented, 3, -3)',
    'rtrim($padded)', 'strtr($text, ["fox" => "wolf", "<" => "("])', 'is_scalar($text)', 'assert($int < 0)',
    'spl_object_id($object) > 0', 'sprintf("%s: %05d", $text, $int)', 'end($map)', 'spl_object_hash($object) !== ""',
    'mb_strlen($accented)', 'md5($text)', 'array_keys($map)', 'ucfirst($key)', 'array_filter($list)',
    'array_map($increment, $list)', 'array_diff($words, $others)', 'array_slice($list, 1, -1)', 'array_values($map)',
    'array_shift($words); $words[] = $key', 'array_reverse($list)', 'bin2hex($text)', 'min($list)',
    'str_repeat($letter, $size)', 'array_unique($words)', 'ksort($copy[$map])', 'dirname($path)',
    'array_unshift($list, $int); array_pop($list)', 'max($list)', 'strtoupper($text)', 'reset($map)',
    'is_callable($increment)', 'str_ends_with($text, $start)', 'call_user_func($increment, $int)',
    'var_export($map, true)', 'key($map)', 'array_intersect($words, $others)', 'is_resource($int)',
    'version_compare($version, "8.5.0")', 'array_intersect_key($map, $map)', 'str_contains($text, "&42")',
    'array_push($list, $int); array_pop($list)', 'basename($path)', 'strrpos($text, "The")', 'serialize($map)',
    'array_diff_key($map, $list)', 'array_flip($words)', 'stripos($text, "X&42")', 'str_pad($letter, $size, "-")',
    'array_search($key, $words)', 'round($float, 2)', 'sort($copy[$list])', 'strspn($digits, "0123456789")',
    'strcspn($text, "#%")', 'current($map)', 'array_combine($words, $list)', 'array_column($rows, "id")',
    'rawurlencode($text)', 'intval($digits)', 'class_exists($class)', 'function_exists($function)',
    'defined($constant)', 'method_exists($object, $key)', 'preg_split("/\s+/", $text)',
    'preg_replace_callback("/fox/", $first, $text)', 'json_encode($rows)', 'ctype_digit($digits)',
];

class Sample
{
    public int $key0 = 1;
}

/** @return array<string, mixed> */
function inputs(int $scale): array
{
    $words = array_map(fn (int $i): string => "key$i", range(0, 4 * $scale - 1));
    $list = array_map(fn (int $i): int => $i * 7919 % 1009, array_keys($words));
    $text = str_repeat('The <b>fox</b> ran ', $scale) . 'x&42';
    return [
        'words' => $words, 'list' => $list, 'map' => array_combine($words, $list), 'key' => end($words),
        'others' => array_slice($words, 2 * $scale), 'rows' => array_map(fn (int $id): array => ['id' => $id, 'name' => "n$id"], $list),
        'text' => $text, 'start' => substr($text, 0, -3), 'padded' => "  $text \n", 'accented' => str_repeat('Grüße, café ', $scale),
        'digits' => str_repeat('1234', min($scale, 50)), 'path' => str_repeat('/srv/app', $scale) . '/index.php',
        'version' => '8.4' . str_repeat('.1', min($scale, 20)), 'letter' => 'a', 'size' => 20 * $scale, 'int' => -42 * $scale,
        'float' => 1.2345 * $scale, 'object' => new Sample(), 'class' => Sample::class, 'function' => 'inputs', 'constant' => 'TURNS',
        'increment' => fn (int $number): int => $number + 1, 'first' => fn (array $groups): string => $groups[0],
    ];
}

function nameOf(string $call): string
{
    return strstr($call, '(', true);
}

/** The source of a function that makes the call `$count` times, and returns all that it gave or changed. */
function loopFor(string $call): string
{
    $preparation = preg_match('/\$copy\[(.*?)]/', $call, $copied) ? "\$copy = $copied[1];" : '';
    preg_match_all('/\$(?!groups|copy)(\w+)/', $call, $names);
    $inputs = implode(', ', array_map(fn (string $name): string => "'$name' => \$$name", array_unique($names[1])));
    $first = $names[0][0];
    $isChanged = (new ReflectionFunction(nameOf($call)))->getParameters()[0]->isPassedByReference();
    $varying = $isChanged ? '$unused' : $first;
    $changed = $copied ? '$copy' : ($isChanged ? $first : '$groups ?? null');
    $call = $copied ? str_replace($copied[0], '$copy', $call) : $call;
    return <<<PHP
        function (array \$inputs, int \$count) {
            [$inputs] = \$inputs;
            \$rounds = array_fill(0, min(\$count, 100), $first);
            for (; \$count > 0; \$count -= count(\$rounds)) {
                foreach (\$rounds as $varying) { $preparation \$result = $call; }
            }
            return [\$result, $changed];
        }
        PHP;
}

/** Writes the loops to a file, since OPcache leaves evaluated code alone. */
function writeLoops(array $calls): string
{
    $entries = array_map(fn (string $call): string => sprintf("'%s' => %s,\n", nameOf($call), loopFor($call)), $calls);
    $path = tempnam(sys_get_temp_dir(), 'tusk-bench');
    file_put_contents($path, "<?php return [\n" . implode($entries) . '];');
    return $path;
}

function cpuNanoseconds(): float
{
    $usage = getrusage();
    return ($usage['ru_utime.tv_sec'] + $usage['ru_stime.tv_sec']) * 1e9 + ($usage['ru_utime.tv_usec'] + $usage['ru_stime.tv_usec']) * 1e3;
}

function nanosecondsPerCall(Closure $loop, array $inputs): float
{
    $run = function (int $count) use ($loop, $inputs): float {
        $start = cpuNanoseconds();
        $loop($inputs, $count);
        return (cpuNanoseconds() - $start) / $count;
    };
    for ($count = 1, $spent = 0; $spent < WARM_UP_NANOSECONDS;) {
        $each = max($run($count), 0.1);
        $spent += $each * $count;
        $count = (int) ceil(min(8 * $count, NANOSECONDS_PER_RUN / $each));
        $count -= $count > 100 ? $count % 100 : 0;
    }
    return min(array_map($run, array_fill(0, RUNS_PER_TURN, $count)));
}

/** @return array<string, array{float, string}> nanoseconds for each call, and a digest of its result */
function measure(array $loops): array
{
    $figures = [];
    foreach (SIZES as $size => $scale) {
        $inputs = inputs($scale);
        foreach ($loops as $name => $loop) {
            $figures["$name $size"] = [nanosecondsPerCall($loop, $inputs), md5(serialize($loop($inputs, 3)))];
        }
    }
    return $figures;
}

if ($argc < 2) {
    fwrite(STDERR, "usage: tusk bench/functions.php REFERENCE_PHP [FUNCTION...]\n");
    exit(2);
}
if ($argv[1] === '--measure') {
    echo serialize(measure(require $argv[2]));
    exit;
}

$chosen = array_slice($argv, 2);
$loops = writeLoops(array_filter(CALLS, fn (string $call): bool => !$chosen || in_array(nameOf($call), $chosen)));
$times = $results = [];
for ($turn = 0; $turn < TURNS; $turn++) {
    foreach ([PHP_BINARY, $argv[1]] as $side => $program) {
        $command = [$program, '-d', 'opcache.enable_cli=1', '-d', 'opcache.file_update_protection=0', __FILE__, '--measure', $loops];
        foreach (unserialize(shell_exec(implode(' ', array_map(escapeshellarg(...), $command)))) as $case => [$time, $result]) {
            $times[$case][$side] = min($times[$case][$side] ?? INF, $time);
            $results[$case][$result] = true;
        }
    }
}
unlink($loops);

uasort($times, fn (array $a, array $b): int => $b[1] / $b[0] <=> $a[1] / $a[0]);
$faults = $logarithms = 0;
printf("%-30s %10s %10s %8s\n", '', 'ours, ns', 'theirs, ns', 'speed-up');
foreach ($times as $case => [$ours, $theirs]) {
    $fault = count($results[$case]) > 1 ? 'the results differ' : ($theirs / $ours < NOISE ? 'slower' : '');
    printf("%-30s %10.1f %10.1f %8.2f %s\n", $case, $ours, $theirs, $theirs / $ours, $fault);
    $faults += (int) ($fault !== '');
    $logarithms += log($theirs / $ours);
}
printf("%d cases, %d at fault; geometric mean %.2f\n", count($times), $faults, exp($logarithms / count($times)));
exit($faults > 0 ? 1 : 0);
