--TEST--
Nodes that a script holds outlive their parents, their documents and reloading
--FILE--
<?php
function load(string $xml): DOMDocument { $document = new DOMDocument; $document->loadXML($xml); return $document; }

$document = load('<root xmlns:p="urn:p"><p:outer><p:inner p:key="1">text</p:inner></p:outer></root>');
$inner = $document->documentElement->firstChild->firstChild;
$attribute = $inner->attributes[0];
$document->documentElement->remove();
var_dump($inner->parentNode, $inner->namespaceURI, $attribute->namespaceURI);
$document->loadXML('<other/>');
unset($document);
var_dump($inner->textContent, $inner->ownerDocument->documentElement);

$target = load('<target/>');
$target->documentElement->append($target->adoptNode($inner));
var_dump($attribute->ownerDocument === $target);
$text = $attribute->firstChild;
$attribute->value = '2';
$inner->textContent = '';
echo $text->data, "\n", $target->saveXML();

$document = load('<!DOCTYPE r [<!ENTITY e "value">]><r>&e;</r>');
$reference = $document->documentElement->firstChild;
$entity = $reference->firstChild;
$document->removeChild($document->doctype);
var_dump($reference->firstChild, $entity->nodeName);
?>
--EXPECT--
NULL
string(5) "urn:p"
string(5) "urn:p"
string(4) "text"
NULL
bool(true)
1
<?xml version="1.0"?>
<target><p:inner xmlns:p="urn:p" p:key="2"></p:inner></target>
NULL
string(1) "e"
