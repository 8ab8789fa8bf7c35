<?php

#[Native('reflection::ReflectedExtension'), NotSerializable, NotCloneable]
class ReflectionExtension implements Reflector
{
    public string $name;

    #[Alias('ReflectionReference::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    public function __toString(): string {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function getVersion(): ?string {}
    #[Tentative] public function getFunctions(): array {}
    #[Tentative] public function getConstants(): array {}
    #[Tentative] public function getINIEntries(): array {}
    #[Tentative] public function getClasses(): array {}
    #[Tentative] public function getClassNames(): array {}
    #[Tentative] public function getDependencies(): array {}
    #[Tentative] public function info(): void {}
    #[Tentative] public function isPersistent(): bool {}
    #[Tentative] public function isTemporary(): bool {}
}

#[Native('reflection::ReflectedExtension'), NotSerializable, NotCloneable]
class ReflectionZendExtension implements Reflector
{
    public string $name;

    #[Alias('ReflectionReference::__clone')] private function __clone(): void {}
    public function __construct(string $name) {}
    #[Alias('ReflectionExtension::getName')] public function __toString(): string {}
    #[Tentative, Alias('ReflectionExtension::getName')] public function getName(): string {}
    #[Tentative, Alias('ReflectionExtension::getName')] public function getVersion(): string {}
    #[Tentative, Alias('ReflectionExtension::getName')] public function getAuthor(): string {}
    #[Tentative, Alias('ReflectionExtension::getName')] public function getURL(): string {}
    #[Tentative, Alias('ReflectionExtension::getName')] public function getCopyright(): string {}
}
