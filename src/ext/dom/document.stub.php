<?php

#[Native('DomNode')]
class DOMDocument extends DOMNode implements DOMParentNode {
    #[Virtual] public ?DOMDocumentType $doctype;
    #[Virtual] public DOMImplementation $implementation;
    #[Virtual] public ?DOMElement $documentElement;
    #[Virtual] public ?string $actualEncoding;
    #[Virtual] public ?string $encoding;
    #[Virtual] public ?string $xmlEncoding;
    #[Virtual] public bool $standalone;
    #[Virtual] public bool $xmlStandalone;
    #[Virtual] public ?string $version;
    #[Virtual] public ?string $xmlVersion;
    #[Virtual] public bool $strictErrorChecking;
    #[Virtual] public ?string $documentURI;
    #[Virtual] public mixed $config;
    #[Virtual] public bool $formatOutput;
    #[Virtual] public bool $validateOnParse;
    #[Virtual] public bool $resolveExternals;
    #[Virtual] public bool $preserveWhiteSpace;
    #[Virtual] public bool $recover;
    #[Virtual] public bool $substituteEntities;
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    public function __construct(string $version = "1.0", string $encoding = "") {}
    public function createAttribute(string $localName) {}
    public function createAttributeNS(?string $namespace, string $qualifiedName) {}
    public function createCDATASection(string $data) {}
    #[Tentative]
    public function createComment(string $data): DOMComment {}
    #[Tentative]
    public function createDocumentFragment(): DOMDocumentFragment {}
    public function createElement(string $localName, string $value = "") {}
    public function createElementNS(?string $namespace, string $qualifiedName, string $value = "") {}
    public function createEntityReference(string $name) {}
    public function createProcessingInstruction(string $target, string $data = "") {}
    #[Tentative]
    public function createTextNode(string $data): DOMText {}
    #[Tentative]
    public function getElementById(string $elementId): ?DOMElement {}
    #[Tentative]
    #[Alias('DOMElement::getElementsByTagName')]
    public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Tentative]
    #[Alias('DOMElement::getElementsByTagNameNS')]
    public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    public function importNode(DOMNode $node, bool $deep = false) {}
    #[Tentative]
    public function load(string $filename, int $options = 0): bool {}
    #[Tentative]
    public function loadXML(string $source, int $options = 0): bool {}
    #[Tentative]
    public function normalizeDocument(): void {}
    #[Tentative]
    public function registerNodeClass(string $baseClass, ?string $extendedClass): true {}
    #[Tentative]
    public function save(string $filename, int $options = 0): int|false {}
    #[Tentative]
    public function loadHTML(string $source, int $options = 0): bool {}
    #[Tentative]
    public function loadHTMLFile(string $filename, int $options = 0): bool {}
    #[Tentative]
    public function saveHTML(?DOMNode $node = null): string|false {}
    #[Tentative]
    public function saveHTMLFile(string $filename): int|false {}
    #[Tentative]
    public function saveXML(?DOMNode $node = null, int $options = 0): string|false {}
    #[Tentative]
    public function schemaValidate(string $filename, int $flags = 0): bool {}
    #[Tentative]
    public function schemaValidateSource(string $source, int $flags = 0): bool {}
    #[Tentative]
    public function relaxNGValidate(string $filename): bool {}
    #[Tentative]
    public function relaxNGValidateSource(string $source): bool {}
    #[Tentative]
    public function validate(): bool {}
    #[Tentative]
    public function xinclude(int $options = 0): int|false {}
    #[Tentative]
    public function adoptNode(DOMNode $node): DOMNode|false {}
    #[Alias('DOMElement::append')]
    public function append(...$nodes): void {}
    #[Alias('DOMElement::prepend')]
    public function prepend(...$nodes): void {}
    #[Alias('DOMElement::replaceChildren')]
    public function replaceChildren(...$nodes): void {}
}

#[Native('DomNode')]
class DOMDocumentFragment extends DOMNode implements DOMParentNode {
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    public function __construct() {}
    #[Tentative]
    public function appendXML(string $data): bool {}
    #[Alias('DOMElement::append')]
    public function append(...$nodes): void {}
    #[Alias('DOMElement::prepend')]
    public function prepend(...$nodes): void {}
    #[Alias('DOMElement::replaceChildren')]
    public function replaceChildren(...$nodes): void {}
}

#[Tentative]
class DOMImplementation {
    public function hasFeature(string $feature, string $version): bool {}
    public function createDocumentType(string $qualifiedName, string $publicId = "", string $systemId = "") {}
    public function createDocument(?string $namespace = null, string $qualifiedName = "", ?DOMDocumentType $doctype = null): DOMDocument {}
}
