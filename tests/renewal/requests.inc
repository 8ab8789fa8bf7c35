<?php
/**
 * Runs each piece of code as a request, all in one engine, in a folder that has $files. Each is run several times, so
 * that the next meets machine code too. Prints what it printed, and complains if that was not always the same.
 */
function requests(array $files, string ...$codes)
{
    $times = 8;
    $folder = sys_get_temp_dir() . '/tusk-renewal-' . getmypid();
    mkdir($folder);
    foreach ($codes as $number => $code) $files["request$number.php"] = $code;
    $files['main.php'] = 'file_put_contents("count", ".", FILE_APPEND);
        require __DIR__ . "/request" . intdiv(filesize("count") - 1, ' . $times . ') . ".php";';
    foreach ($files as $name => $code) file_put_contents("$folder/$name", "<?php $code");
    $command = [PHP_BINARY, '-n', '-dtusk.jit=eager', '-dlog_errors=0', '--repeat', count($codes) * $times, 'main.php'];
    $process = proc_open($command, [1 => ['pipe', 'w']], $pipes, $folder);
    $output = str_replace("$folder/", '', stream_get_contents($pipes[1]));
    proc_close($process);
    $outputs = preg_split('/(Executing for the first time|Finished execution, repeating)\.\.\.\n/', $output);
    foreach (array_chunk(array_slice($outputs, 1), $times) as $same) {
        echo implode(' BUT ', array_map(trim(...), array_unique($same))), "\n";
    }
    array_map(unlink(...), glob("$folder/*"));
    rmdir($folder);
}
