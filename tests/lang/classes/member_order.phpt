--TEST--
Own members come first, then those of traits, the parent and interfaces
--FILE--
<?php
class P { const P = 1; public $p; function p() {} }
interface I { const I = 1; }
trait T { const T = 1; public $t; function t() {} }
class C extends P implements I { use T; const C = 1; public $c; function c() {} }
echo implode(',', get_class_methods('C')), "\n", implode(',', array_keys((array) new C)), "\n";
echo C::P + C::I + C::T + C::C, "\n";
--EXPECT--
c,t,p
p,c,t
4
