--TEST--
Static variables, static properties and globals start afresh
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests(['lib.php' => '
    class A { static $n = 0; static $list = []; static int $typed; static function next() { return ++static::$n; } }
    function counter() { static $n = 0; global $total; $total += 2; A::$list[] = 1; return ++$n; }
'], 'require "lib.php";
    for ($i = 0; $i < 20; $i++) { $a = A::next(); $b = counter(); }
    echo $a, " ", $b, " ", $total, " ", count(A::$list), " ", (int) isset(A::$typed), " ", spl_object_id(new A);
    A::$typed = 1;');
--EXPECTF--
20 20 40 20 0 1
