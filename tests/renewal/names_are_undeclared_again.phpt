--TEST--
Code that has used a name finds it undeclared in the next request
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([
    'use.php' => 'function a() { return f(); } function b() { return new C; } function c() { return K; }
        function d() { return C::X; } function e() { return C::m(); } function g() { return C::$s; }
        foreach (str_split("abcdeg") as $f) { try { $f(); echo "ok, "; } catch (Error $e) { echo $e->getMessage(), ", "; } }',
    'lib.php' => 'function f() {} const K = 1; class C { const X = 1; static $s = 1; static function m() {} }',
], 'require "lib.php"; require "use.php";', 'require "use.php";');
--EXPECTF--
ok, ok, ok, ok, ok, ok,
Call to undefined function f(), Class "C" not found, Undefined constant "K", Class "C" not found, Class "C" not found, Class "C" not found,
