--TEST--
Builtins have parameters, defaults and an extension
--FILE--
<?php
$function = new ReflectionFunction('json_encode');
echo $function, $function->getExtensionName(), "\n";
var_dump($function->invokeArgs(['flags' => JSON_FORCE_OBJECT, 'value' => [1]]));
var_dump((new ReflectionMethod('Countable', 'count'))->hasTentativeReturnType());
?>
--EXPECT--
Function [ <internal:json> function json_encode ] {

  - Parameters [3] {
    Parameter #0 [ <required> mixed $value ]
    Parameter #1 [ <optional> int $flags = 0 ]
    Parameter #2 [ <optional> int $depth = 512 ]
  }
  - Return [ string|false ]
}
json
string(7) "{"0":1}"
bool(true)
