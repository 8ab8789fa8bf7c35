--TEST--
Hooks are inherited one by one
--FILE--
<?php
class A { public string $p = 'a' { get => "<$this->p>"; } }
class B extends A { public string $p = 'b' { set => strtoupper($value); } }
$object = new B;
echo $object->p, "\n";
$object->p = 'c';
echo $object->p, "\n";
--EXPECT--
<b>
<C>
