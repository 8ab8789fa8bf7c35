<?php

#[Native('DomNode')]
class DOMElement extends DOMNode implements DOMParentNode, DOMChildNode {
    #[Virtual] public string $tagName;
    #[Virtual] public string $className;
    #[Virtual] public string $id;
    #[Virtual] public mixed $schemaTypeInfo;
    #[Virtual] public ?DOMElement $firstElementChild;
    #[Virtual] public ?DOMElement $lastElementChild;
    #[Virtual] public int $childElementCount;
    #[Virtual] public ?DOMElement $previousElementSibling;
    #[Virtual] public ?DOMElement $nextElementSibling;
    public function __construct(string $qualifiedName, ?string $value = null, string $namespace = "") {}
    #[Tentative]
    public function getAttribute(string $qualifiedName): string {}
    public function getAttributeNames(): array {}
    #[Tentative]
    public function getAttributeNS(?string $namespace, string $localName): string {}
    public function getAttributeNode(string $qualifiedName) {}
    public function getAttributeNodeNS(?string $namespace, string $localName) {}
    #[Tentative]
    public function getElementsByTagName(string $qualifiedName): DOMNodeList {}
    #[Tentative]
    public function getElementsByTagNameNS(?string $namespace, string $localName): DOMNodeList {}
    #[Tentative]
    public function hasAttribute(string $qualifiedName): bool {}
    #[Tentative]
    public function hasAttributeNS(?string $namespace, string $localName): bool {}
    #[Tentative]
    public function removeAttribute(string $qualifiedName): bool {}
    #[Tentative]
    public function removeAttributeNS(?string $namespace, string $localName): void {}
    public function removeAttributeNode(DOMAttr $attr) {}
    public function setAttribute(string $qualifiedName, string $value) {}
    #[Tentative]
    public function setAttributeNS(?string $namespace, string $qualifiedName, string $value): void {}
    public function setAttributeNode(DOMAttr $attr) {}
    public function setAttributeNodeNS(DOMAttr $attr) {}
    #[Tentative]
    public function setIdAttribute(string $qualifiedName, bool $isId): void {}
    #[Tentative]
    public function setIdAttributeNS(string $namespace, string $qualifiedName, bool $isId): void {}
    #[Tentative]
    public function setIdAttributeNode(DOMAttr $attr, bool $isId): void {}
    public function toggleAttribute(string $qualifiedName, ?bool $force = null): bool {}
    public function remove(): void {}
    public function before(...$nodes): void {}
    public function after(...$nodes): void {}
    public function replaceWith(...$nodes): void {}
    public function append(...$nodes): void {}
    public function prepend(...$nodes): void {}
    public function replaceChildren(...$nodes): void {}
    public function insertAdjacentElement(string $where, DOMElement $element): ?DOMElement {}
    public function insertAdjacentText(string $where, string $data): void {}
}

#[Tentative]
#[Native('DomNode')]
class DOMAttr extends DOMNode {
    #[Virtual] public string $name;
    #[Virtual] public bool $specified;
    #[Virtual] public string $value;
    #[Virtual] public ?DOMElement $ownerElement;
    #[Virtual] public mixed $schemaTypeInfo;
    public function __construct(string $name, string $value = "") {}
    public function isId(): bool {}
}
