--TEST--
insteadof chooses a method and as renames one
--FILE--
<?php
trait A { function f() { return 'A'; } }
trait B { function f() { return 'B'; } }
class C { use A, B { A::f insteadof B; B::f as g; B::f as private h; } }
echo (new C)->f(), (new C)->g(), ' ', implode(',', get_class_methods('C')), "\n";
--EXPECT--
AB f,g
