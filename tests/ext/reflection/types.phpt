--TEST--
Types are taken apart in PHP's order
--FILE--
<?php
function f(?iterable $a, (Countable&Stringable)|false|null $b, bool|int|array $c) {}
foreach ((new ReflectionFunction('f'))->getParameters() as $parameter) {
    $type = $parameter->getType();
    echo $type::class, ' ', $type instanceof ReflectionNamedType ? $type->getName() : implode(', ', $type->getTypes()), "\n";
}
?>
--EXPECT--
ReflectionNamedType iterable
ReflectionUnionType Countable&Stringable, false, null
ReflectionUnionType array, int, bool
