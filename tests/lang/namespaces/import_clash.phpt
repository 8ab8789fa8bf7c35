--TEST--
A declaration cannot take an imported name
--FILE--
<?php
namespace A;
use B\C;
class C {}
--EXPECTF--
Fatal error: Cannot redeclare class A\C (previously declared as local import) in %s on line 4
