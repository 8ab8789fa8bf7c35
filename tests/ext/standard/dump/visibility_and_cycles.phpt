--TEST--
Dumps show visibility, uninitialised properties, references and cycles
--FILE--
<?php
class Node { public int $unset; protected $self; private $list = [1.5, 'k' => null]; function __construct() { $this->self = $this; } }
enum Suit: string { case Hearts = 'h'; }
$shared = 1;
var_dump(new Node, [&$shared], Suit::Hearts);
print_r([new Node, Suit::Hearts]);
var_export([1.0, "a'\0", PHP_INT_MIN, (object) ['a' => [true]], Suit::Hearts]);
--EXPECT--
object(Node)#1 (2) {
  ["unset"]=>
  uninitialized(int)
  ["self":protected]=>
  *RECURSION*
  ["list":"Node":private]=>
  array(2) {
    [0]=>
    float(1.5)
    ["k"]=>
    NULL
  }
}
array(1) {
  [0]=>
  &int(1)
}
enum(Suit::Hearts)
Array
(
    [0] => Node Object
        (
            [self:protected] => Node Object
 *RECURSION*
            [list:Node:private] => Array
                (
                    [0] => 1.5
                    [k] => 
                )

        )

    [1] => Suit Enum:string
        (
            [name] => Hearts
            [value] => h
        )

)
array (
  0 => 1.0,
  1 => 'a\'' . "\0" . '',
  2 => -9223372036854775807-1,
  3 => 
  (object) array(
     'a' => 
    array (
      0 => true,
    ),
  ),
  4 => 
  \Suit::Hearts,
)