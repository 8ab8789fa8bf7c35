--TEST--
is_readable sees at once that a watched path has come, gone, or had its permissions or those of its folder changed
--FILE--
<?php
require __DIR__ . '/requests.inc';
// Root may read anything, so the answers are compared with what opening the file shows.
$facts = <<<'PHP'
    function agrees($path) {
        for ($i = 0; $i < 3; $i++) {
            if (is_readable(__DIR__ . "/$path") !== (bool) @fopen($path, "r")) return "no ";
        }
        return "yes ";
    }
    PHP;
requests(
    ['facts.php' => $facts],
    'if (!file_exists("d")) { mkdir("d"); touch("d/f"); touch("d/g"); sleep(3); }',
    'require "facts.php";
        echo agrees("d/f"); chmod("d", 0); echo agrees("d/f"); chmod("d", 0700); echo agrees("d/f");
        echo agrees("d/new"); touch("d/new"); echo agrees("d/new"); unlink("d/new"); echo agrees("d/new");',
    'require "facts.php"; echo agrees("d/g"); chmod("d/g", 0); echo agrees("d/g");',
    'require "facts.php"; echo agrees("d/f"); exec("rm -rf d"); echo agrees("d/f");',
);
--EXPECT--
yes yes yes yes yes yes
yes yes
yes yes
