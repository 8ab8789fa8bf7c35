<?php

class ReflectionException extends Exception {}

interface Reflector extends Stringable {}

class Reflection
{
    #[Tentative] public static function getModifierNames(int $modifiers): array {}
}

#[Native('reflection::ReflectedReference'), NotSerializable, NotCloneable, StrictProperties]
final class ReflectionReference
{
    public static function fromArrayElement(array $array, string|int $key): ?ReflectionReference {}
    public function getId(): string {}
    private function __clone(): void {}
    private function __construct() {}
}
