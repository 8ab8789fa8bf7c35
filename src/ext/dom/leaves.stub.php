<?php

#[Native('DomNode')]
class DOMCharacterData extends DOMNode implements DOMChildNode {
    #[Virtual] public string $data;
    #[Virtual] public int $length;
    #[Virtual] public ?DOMElement $previousElementSibling;
    #[Virtual] public ?DOMElement $nextElementSibling;
    #[Tentative]
    public function appendData(string $data): true {}
    public function substringData(int $offset, int $count) {}
    #[Tentative]
    public function insertData(int $offset, string $data): bool {}
    #[Tentative]
    public function deleteData(int $offset, int $count): bool {}
    #[Tentative]
    public function replaceData(int $offset, int $count, string $data): bool {}
    #[Alias('DOMElement::replaceWith')]
    public function replaceWith(...$nodes): void {}
    #[Alias('DOMElement::remove')]
    public function remove(): void {}
    #[Alias('DOMElement::before')]
    public function before(...$nodes): void {}
    #[Alias('DOMElement::after')]
    public function after(...$nodes): void {}
}

#[Native('DomNode')]
class DOMText extends DOMCharacterData {
    #[Virtual] public string $wholeText;
    public function __construct(string $data = "") {}
    #[Tentative]
    public function isWhitespaceInElementContent(): bool {}
    #[Tentative]
    #[Alias('DOMText::isWhitespaceInElementContent')]
    public function isElementContentWhitespace(): bool {}
    public function splitText(int $offset) {}
}

#[Native('DomNode')]
class DOMComment extends DOMCharacterData {
    public function __construct(string $data = "") {}
}

#[Native('DomNode')]
class DOMCdataSection extends DOMText {
    public function __construct(string $data) {}
}

#[Native('DomNode')]
class DOMProcessingInstruction extends DOMNode {
    #[Virtual] public string $target;
    #[Virtual] public string $data;
    public function __construct(string $name, string $value = "") {}
}

#[Native('DomNode')]
class DOMEntityReference extends DOMNode {
    public function __construct(string $name) {}
}

class DOMDocumentType extends DOMNode {
    #[Virtual] public string $name;
    #[Virtual] public DOMNamedNodeMap $entities;
    #[Virtual] public DOMNamedNodeMap $notations;
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
    #[Virtual] public ?string $internalSubset;
}

class DOMNotation extends DOMNode {
    #[Virtual] public string $publicId;
    #[Virtual] public string $systemId;
}

class DOMEntity extends DOMNode {
    #[Virtual] public ?string $publicId;
    #[Virtual] public ?string $systemId;
    #[Virtual] public ?string $notationName;
    #[Virtual] public ?string $actualEncoding;
    #[Virtual] public ?string $encoding;
    #[Virtual] public ?string $version;
}
