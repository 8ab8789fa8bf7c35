<?php

#[Native('reflection::ReflectedType'), NotSerializable, NotCloneable]
abstract class ReflectionType implements Stringable
{
    #[Alias('ReflectionReference::__clone')] private function __clone(): void {}
    #[Tentative] public function allowsNull(): bool {}
    public function __toString(): string {}
}

#[Native('reflection::ReflectedType')]
class ReflectionNamedType extends ReflectionType
{
    #[Tentative] public function getName(): string {}
    #[Tentative] public function isBuiltin(): bool {}
}

#[Native('reflection::ReflectedType')]
class ReflectionUnionType extends ReflectionType
{
    public function getTypes(): array {}
}

#[Native('reflection::ReflectedType')]
class ReflectionIntersectionType extends ReflectionType
{
    public function getTypes(): array {}
}
