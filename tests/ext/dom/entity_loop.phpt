--TEST--
An entity cannot be made to contain itself
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<!DOCTYPE r [<!ENTITY e "<x/>">]><r>&e;</r>');
$inside = $document->doctype->entities[0]->firstChild;
foreach ([fn() => $inside->appendChild($document->createEntityReference('e')), fn() => $inside->nodeValue = '&e;'] as $change) {
    try {
        $change();
    } catch (Error $error) {
        echo $error->getMessage(), "\n";
    }
}
var_dump($document->documentElement->textContent);
?>
--EXPECT--
The content of an entity cannot be changed
The content of an entity cannot be changed
string(0) ""
