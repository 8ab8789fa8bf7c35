--TEST--
A folder that has been listed before shows its changes at once, also to a handle that is open
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests(
    [],
    'if (!file_exists("large")) {
            foreach (["a", "b", "c", "large"] as $folder) { mkdir($folder); touch("$folder/old"); }
            for ($i = 0; $i < 600; $i++) touch("large/$i");
            sleep(3);
        }',
    'echo implode(",", [...scandir("a"), ...glob("[bc]/*"), count(scandir("large"))]);',
    'scandir("a"); touch("a/new"); echo implode(",", glob("a/*")); unlink("a/new");',
    '$handle = opendir("b"); touch("b/new"); for ($n = 0; readdir($handle) !== false; $n++); echo $n; unlink("b/new");',
    '$entries = new FilesystemIterator("c");
        echo iterator_count($entries); rename("c/old", "old"); echo iterator_count($entries); rename("old", "c/old");',
    'exec("rm -rf a b c large"); var_export(@scandir("a"));',
);
--EXPECT--
.,..,old,b/old,c/old,603
a/new,a/old
4
10
false
