<?php

const XML_ELEMENT_NODE = 1;
const XML_ATTRIBUTE_NODE = 2;
const XML_TEXT_NODE = 3;
const XML_CDATA_SECTION_NODE = 4;
const XML_ENTITY_REF_NODE = 5;
const XML_ENTITY_NODE = 6;
const XML_PI_NODE = 7;
const XML_COMMENT_NODE = 8;
const XML_DOCUMENT_NODE = 9;
const XML_DOCUMENT_TYPE_NODE = 10;
const XML_DOCUMENT_FRAG_NODE = 11;
const XML_NOTATION_NODE = 12;
const XML_HTML_DOCUMENT_NODE = 13;
const XML_DTD_NODE = 14;
const XML_ELEMENT_DECL_NODE = 15;
const XML_ATTRIBUTE_DECL_NODE = 16;
const XML_ENTITY_DECL_NODE = 17;
const XML_NAMESPACE_DECL_NODE = 18;
const XML_LOCAL_NAMESPACE = 18;
const XML_ATTRIBUTE_CDATA = 1;
const XML_ATTRIBUTE_ID = 2;
const XML_ATTRIBUTE_IDREF = 3;
const XML_ATTRIBUTE_IDREFS = 4;
const XML_ATTRIBUTE_ENTITY = 6;
const XML_ATTRIBUTE_NMTOKEN = 7;
const XML_ATTRIBUTE_NMTOKENS = 8;
const XML_ATTRIBUTE_ENUMERATION = 9;
const XML_ATTRIBUTE_NOTATION = 10;
#[\Deprecated(since: '8.4', message: 'as it is no longer used')]
const DOM_PHP_ERR = 0;
const DOM_INDEX_SIZE_ERR = 1;
const DOMSTRING_SIZE_ERR = 2;
const DOM_HIERARCHY_REQUEST_ERR = 3;
const DOM_WRONG_DOCUMENT_ERR = 4;
const DOM_INVALID_CHARACTER_ERR = 5;
const DOM_NO_DATA_ALLOWED_ERR = 6;
const DOM_NO_MODIFICATION_ALLOWED_ERR = 7;
const DOM_NOT_FOUND_ERR = 8;
const DOM_NOT_SUPPORTED_ERR = 9;
const DOM_INUSE_ATTRIBUTE_ERR = 10;
const DOM_INVALID_STATE_ERR = 11;
const DOM_SYNTAX_ERR = 12;
const DOM_INVALID_MODIFICATION_ERR = 13;
const DOM_NAMESPACE_ERR = 14;
const DOM_INVALID_ACCESS_ERR = 15;
const DOM_VALIDATION_ERR = 16;

function dom_import_simplexml(object $node): DOMAttr|DOMElement {}

final class DOMException extends Exception {
    public $code = 0;
}

interface DOMParentNode {
    public function append(...$nodes): void;
    public function prepend(...$nodes): void;
    public function replaceChildren(...$nodes): void;
}

interface DOMChildNode {
    public function remove(): void;
    public function before(...$nodes): void;
    public function after(...$nodes): void;
    public function replaceWith(...$nodes): void;
}

#[Native('DomNode')]
class DOMNode {
    public const int DOCUMENT_POSITION_DISCONNECTED = 1;
    public const int DOCUMENT_POSITION_PRECEDING = 2;
    public const int DOCUMENT_POSITION_FOLLOWING = 4;
    public const int DOCUMENT_POSITION_CONTAINS = 8;
    public const int DOCUMENT_POSITION_CONTAINED_BY = 16;
    public const int DOCUMENT_POSITION_IMPLEMENTATION_SPECIFIC = 32;
    #[Virtual] public string $nodeName;
    #[Virtual] public ?string $nodeValue;
    #[Virtual] public int $nodeType;
    #[Virtual] public ?DOMNode $parentNode;
    #[Virtual] public ?DOMElement $parentElement;
    #[Virtual] public DOMNodeList $childNodes;
    #[Virtual] public ?DOMNode $firstChild;
    #[Virtual] public ?DOMNode $lastChild;
    #[Virtual] public ?DOMNode $previousSibling;
    #[Virtual] public ?DOMNode $nextSibling;
    #[Virtual] public ?DOMNamedNodeMap $attributes;
    #[Virtual] public bool $isConnected;
    #[Virtual] public ?DOMDocument $ownerDocument;
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public string $prefix;
    #[Virtual] public ?string $localName;
    #[Virtual] public ?string $baseURI;
    #[Virtual] public string $textContent;
    public function appendChild(DOMNode $node) {}
    #[Tentative]
    public function C14N(bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): string|false {}
    #[Tentative]
    public function C14NFile(string $uri, bool $exclusive = false, bool $withComments = false, ?array $xpath = null, ?array $nsPrefixes = null): int|false {}
    public function cloneNode(bool $deep = false) {}
    #[Tentative]
    public function getLineNo(): int {}
    #[Tentative]
    public function getNodePath(): ?string {}
    #[Tentative]
    public function hasAttributes(): bool {}
    #[Tentative]
    public function hasChildNodes(): bool {}
    public function insertBefore(DOMNode $node, ?DOMNode $child = null) {}
    #[Tentative]
    public function isDefaultNamespace(string $namespace): bool {}
    #[Tentative]
    public function isSameNode(DOMNode $otherNode): bool {}
    public function isEqualNode(?DOMNode $otherNode): bool {}
    #[Tentative]
    public function isSupported(string $feature, string $version): bool {}
    #[Tentative]
    public function lookupNamespaceURI(?string $prefix): ?string {}
    #[Tentative]
    public function lookupPrefix(string $namespace): ?string {}
    #[Tentative]
    public function normalize(): void {}
    public function removeChild(DOMNode $child) {}
    public function replaceChild(DOMNode $node, DOMNode $child) {}
    public function contains(DOMNode|DOMNameSpaceNode|null $other): bool {}
    public function getRootNode(?array $options = null): DOMNode {}
    public function compareDocumentPosition(DOMNode $other): int {}
    public function __sleep(): array {}
    public function __wakeup(): void {}
}

#[Native('DomNamespaceNode')]
class DOMNameSpaceNode {
    #[Virtual] public string $nodeName;
    #[Virtual] public ?string $nodeValue;
    #[Virtual] public int $nodeType;
    #[Virtual] public string $prefix;
    #[Virtual] public ?string $localName;
    #[Virtual] public ?string $namespaceURI;
    #[Virtual] public bool $isConnected;
    #[Virtual] public ?DOMDocument $ownerDocument;
    #[Virtual] public ?DOMNode $parentNode;
    #[Virtual] public ?DOMElement $parentElement;
    public function __sleep(): array {}
    public function __wakeup(): void {}
}
