--TEST--
Questions about watched paths see at once what another process has done, and so does a forked one
--FILE--
<?php
require __DIR__ . '/requests.inc';
// The shell stays, so that nothing but the kernel's events tells of its changes.
$facts = <<<'PHP'
    function facts($name) {
        $path = __DIR__ . "/$name";
        clearstatcache();
        return (int) file_exists($path) . (int) is_file($path) . (int) is_dir($path) . (int) @filesize($path . "/f") . " ";
    }
    function after($command, $name) {
        static $pipes, $shell = proc_open(["sh"], [["socket"], ["socket"]], $pipes);
        facts($name) . facts($name);
        fwrite($pipes[0], "$command; echo\n");
        fgets($pipes[1]);
        echo facts($name);
    }
    PHP;
requests(
    ['facts.php' => $facts],
    'if (!file_exists("old")) { mkdir("old"); file_put_contents("old/f", "abc"); sleep(3); }',
    'require "facts.php";
        after("mv old new", "new"); after("mv new old", "new"); after("ln -s old new", "new"); after("rm new", "new");
        after(": > new", "new"); after("rm new", "new");',
    'require "facts.php";
        facts("new") . facts("new");
        if (($child = pcntl_fork()) === 0) { touch("new"); facts("new"); posix_kill(getmypid(), SIGKILL); }
        pcntl_waitpid($child, $status);
        echo facts("new");
        unlink("new");',
    'require "facts.php"; after("test ! -e old/f || echo -n abcde > old/f", "old");',
    'require "facts.php"; after("rm -rf old", "old");',
);
--EXPECT--
1013 0000 1013 0000 1100 0000
1100
1015
0000
