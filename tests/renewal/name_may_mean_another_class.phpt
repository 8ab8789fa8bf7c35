--TEST--
A name may mean another class or function in the next request
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([
    'one.php' => 'class P { public $a = 1, $b = 2; function m() { return "one"; } } function f() { return 1; }',
    'two.php' => 'class P { public $x = 7, $b = 8, $a = 9; function m() { return "two"; } } function f() { return 2; }',
    'use.php' => 'class C extends P { public $c = 3; function own() { return $this->b . $this->c . parent::m(); } }
        function make(): P { return new C; }
        function all() { $p = make(); return implode(" ", [$p->a, $p->own(), f(), (int) ($p instanceof P)]); }
        for ($i = 0; $i < 9; $i++) $text = all();
        echo $text;',
], ...array_map(fn ($file) => "require '$file.php'; require 'use.php';", ['one', 'two', 'one']));
--EXPECTF--
1 23one 1 1
9 83two 2 1
1 23one 1 1
