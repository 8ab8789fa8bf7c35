--TEST--
A file that a worker keeps open gives what it holds now, obeys open_basedir, and takes a resource id
--FILE--
<?php
require __DIR__ . '/requests.inc';
$reads = <<<'PHP'
    function read($name) { return var_export(@file_get_contents(__DIR__ . "/$name"), true) . " "; }
    function change($command, $name) {
        read($name) . read($name) . read($name);
        exec($command);
        echo read($name);
    }
    PHP;
requests(
    ['reads.php' => $reads],
    'if (!file_exists("kept")) {
        foreach (["kept", "edited", "replaced", "deleted"] as $name) file_put_contents($name, "old");
        sleep(3);
    }',
    'require "reads.php";
        $before = (int) fopen("php://memory", "r");
        echo read("kept"), read("kept"), (int) fopen("php://memory", "r") - $before;',
    'require "reads.php"; read("kept"); ini_set("open_basedir", __DIR__ . "/none"); echo read("kept");',
    'require "reads.php"; change("echo -n new 1<> edited", "edited");',
    'require "reads.php"; change("echo -n other > next; mv next replaced", "replaced");',
    'require "reads.php"; change("rm -f deleted", "deleted");',
);
--EXPECT--
'old' 'old' 3
false
'new'
'other'
false
