--TEST--
Unions, intersections, static and never narrow a result
--FILE--
<?php
interface X {}
interface Y {}
class Both implements X, Y {}
class A { function f(Both $a): (X&Y)|int|null {} function g(): A {} function h(): iterable {} function i(): void {} }
class B extends A { function f(X|int $a): ?Both {} function g(): static {} function h(): array {} function i(): never {} }
echo "linked\n";
--EXPECT--
linked
