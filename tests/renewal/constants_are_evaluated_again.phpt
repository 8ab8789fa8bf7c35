--TEST--
Constants and defaults that depend on a constant follow it
--FILE--
<?php
require __DIR__ . '/requests.inc';
$run = 'require "lib.php"; for ($i = 0; $i < 9; $i++) $text = all(); echo $text;';
requests(['lib.php' => '
    class A { const X = K . "x"; public $p = [K]; static $s = K; static function late() { return static::X . (new static)->p[0]; } }
    class B extends A {}
    enum E: string { case One = K; }
    function given($x = K) { return $x; }
    function all() { return implode(" ", [K, A::X, (new B)->p[0], A::$s, B::late(), E::One->value, E::from(K)->name, given()]); }
'], "define('K', 'a'); $run", "define('K', str_repeat('b', 2)); $run");
--EXPECTF--
a ax a a axa a One a
bb bbx bb bb bbxbb bb One bb
