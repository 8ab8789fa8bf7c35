--TEST--
PhpToken makes instances of the called class
--FILE--
<?php
class Mine extends PhpToken { public $extra = 1; }
$tokens = Mine::tokenize('<?php f();');
var_dump($tokens[1], $tokens[0]->isIgnorable(), $tokens[2]->getTokenName(), $tokens[2]->is([T_STRING, '(']));
unset($tokens[1]->text);
try { echo $tokens[1]; } catch (Error $e) { echo $e->getMessage(), "\n"; }
try { $tokens[1]->is(1.5); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
try { $tokens[1]->is([1.5]); } catch (TypeError $e) { echo $e->getMessage(), "\n"; }
--EXPECT--
object(Mine)#2 (5) {
  ["id"]=>
  int(262)
  ["text"]=>
  string(1) "f"
  ["line"]=>
  int(1)
  ["pos"]=>
  int(6)
  ["extra"]=>
  int(1)
}
bool(true)
string(1) "("
bool(true)
Typed property PhpToken::$text must not be accessed before initialization
PhpToken::is(): Argument #1 ($kind) must be of type string|int|array, float given
PhpToken::is(): Argument #1 ($kind) must only have elements of type string|int, float given
