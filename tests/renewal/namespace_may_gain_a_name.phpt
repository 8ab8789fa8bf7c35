--TEST--
A namespace may have a function or constant in one request only
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([
    'own.php' => 'namespace N; function strlen() { return "own"; } function ucfirst() { return "own"; } const PHP_INT_SIZE = 0;',
    'use.php' => 'namespace N; function all($s) { return strlen($s) . " " . ucfirst($s) . " " . PHP_INT_SIZE; }
        for ($i = 0; $i < 9; $i++) $text = all("abc");
        echo $text;',
], 'require "use.php";', 'require "own.php"; require "use.php";', 'require "use.php";');
--EXPECTF--
3 Abc 8
own own 0
3 Abc 8
