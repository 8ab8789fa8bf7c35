<?php

#[Native('DomCollection'), NotCloneable]
class DOMNodeList implements IteratorAggregate, Countable {
    #[Virtual] public int $length;
    #[Tentative]
    public function count(): int {}
    public function getIterator(): Iterator {}
    public function item(int $index) {}
}

#[Native('DomCollection'), NotCloneable]
class DOMNamedNodeMap implements IteratorAggregate, Countable {
    #[Virtual] public int $length;
    #[Tentative]
    public function getNamedItem(string $qualifiedName): ?DOMNode {}
    #[Tentative]
    public function getNamedItemNS(?string $namespace, string $localName): ?DOMNode {}
    #[Tentative]
    public function item(int $index): ?DOMNode {}
    #[Tentative]
    #[Alias('DOMNodeList::count')]
    public function count(): int {}
    #[Alias('DOMNodeList::getIterator')]
    public function getIterator(): Iterator {}
}
