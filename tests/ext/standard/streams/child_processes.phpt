--TEST--
Arguments, input and exit codes reach and leave a child process
--FILE--
<?php
echo exec('printf %s ' . escapeshellarg("it's \$déjà vu")), "\n";
$process = proc_open('tr a-z A-Z; exit 3', [['pipe', 'r'], ['pipe', 'w']], $pipes);
fwrite($pipes[0], 'quiet');
fclose($pipes[0]);
echo stream_get_contents($pipes[1]), ' ', proc_close($process), "\n";
--EXPECT--
it's $déjà vu
QUIET 3
