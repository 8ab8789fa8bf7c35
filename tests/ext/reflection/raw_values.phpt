--TEST--
Raw values pass by the hooks
--FILE--
<?php
class Name { public string $text { get => strtoupper($this->text); set => trim($value); } }
$property = new ReflectionProperty(Name::class, 'text');
$property->setRawValue($name = new Name, ' a ');
var_dump($property->getRawValue($name), $property->getValue($name), array_keys($property->getHooks()));
?>
--EXPECT--
string(3) " a "
string(3) " A "
array(2) {
  [0]=>
  string(3) "get"
  [1]=>
  string(3) "set"
}
