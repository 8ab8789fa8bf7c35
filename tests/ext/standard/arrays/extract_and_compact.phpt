--TEST--
extract and compact reach the caller's variables
--FILE--
<?php
function greet(array $values, string $name = 'kept'): array {
    extract($values, EXTR_PREFIX_SAME, 'new');
    return compact('name', ['new_name', 'age']);
}
echo json_encode(greet(['name' => 'Ada', 'age' => 36, 'not valid' => 1])), "\n";

function pick(&$shared, string $name): array {
    $gone = $plain = 1;
    unset($gone);
    return @compact('shared', 'gone', 'absent', 'plain', strtolower($name));
}
$two = 2;
echo json_encode(pick($two, 'NAME')), "\n";
--EXPECT--
{"name":"kept","new_name":"Ada","age":36}
{"shared":2,"plain":1,"name":"NAME"}
