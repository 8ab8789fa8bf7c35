--TEST--
Each class has its own copy of a trait's static state
--FILE--
<?php
trait T { static $count = 0; static function next() { static $calls = 0; return ++$calls . ++self::$count; } }
class A { use T; }
class B { use T; }
echo A::next(), ' ', A::next(), ' ', B::next(), "\n";
--EXPECT--
11 22 11
