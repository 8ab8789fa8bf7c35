--TEST--
cases, from and tryFrom
--FILE--
<?php
enum Size: int { case Small = 1; const Default = self::Small; case Large = 2; }
var_dump(Size::cases(), Size::from('2'), Size::tryFrom(3));
foreach ([3, 'x'] as $value) {
    try { Size::from($value); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
--EXPECT--
array(2) {
  [0]=>
  enum(Size::Small)
  [1]=>
  enum(Size::Large)
}
enum(Size::Large)
NULL
3 is not a valid backing value for enum Size
Size::from(): Argument #1 ($value) must be of type int, string given
