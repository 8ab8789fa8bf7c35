--TEST--
class_implements lists interfaces in PHP's order
--FILE--
<?php
interface A {}
interface B extends A {}
interface X {}
class P implements B {}
class C extends P implements X { function __toString() { return ''; } }
class D extends C {}
foreach (['P', 'C', 'D', 'Exception', 'TypeError'] as $name) echo implode(',', class_implements($name)), "\n";
--EXPECT--
B,A
B,A,X,Stringable
Stringable,X,A,B
Stringable,Throwable
Throwable,Stringable
