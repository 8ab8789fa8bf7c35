<?php

#[Native('DomXPath'), NotSerializable, NotCloneable]
class DOMXPath {
    #[Virtual] public DOMDocument $document;
    #[Virtual] public bool $registerNodeNamespaces;
    public function __construct(DOMDocument $document, bool $registerNodeNS = true) {}
    #[Tentative]
    public function evaluate(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Tentative]
    public function query(string $expression, ?DOMNode $contextNode = null, bool $registerNodeNS = true): mixed {}
    #[Tentative]
    public function registerNamespace(string $prefix, string $namespace): bool {}
    #[Tentative]
    public function registerPhpFunctions(array|string|null $restrict = null): void {}
    public function registerPhpFunctionNS(string $namespaceURI, string $name, callable $callable): void {}
    public static function quote(string $str): string {}
}
