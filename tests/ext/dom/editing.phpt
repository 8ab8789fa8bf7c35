--TEST--
Inserting and moving nodes keeps namespaces, IDs and live lists right
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<root xmlns:p="urn:p"><a xml:id="first"/><b/></root>');
$root = $document->documentElement;
$all = $document->getElementsByTagName('*');
$root->firstChild->after('one', $document->createElementNS('urn:p', 'p:c'), 'two');
$root->lastChild->setAttributeNS('urn:q', 'q:key', 'a & "b"');
var_dump($all->length, $document->getElementById('first')->nodeName);
$document->getElementById('first')->replaceWith('zero');
$root->normalize();
var_dump($all->length, $document->getElementById('first'), $root->firstChild->data);
echo $document->saveXML($root), "\n", $root->lastChild->C14N(true), "\n";
try {
    $root->lastChild->appendChild($root);
} catch (DOMException $exception) {
    echo $exception->getCode(), ' ', $exception->getMessage(), "\n";
}
try {
    $root->nodeName = 'other';
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
int(4)
string(1) "a"
int(3)
NULL
string(7) "zeroone"
<root xmlns:p="urn:p">zeroone<p:c/>two<b xmlns:q="urn:q" q:key="a &amp; &quot;b&quot;"/></root>
<b xmlns:q="urn:q" q:key="a &amp; &quot;b&quot;"></b>
3 Hierarchy Request Error
Cannot modify readonly property DOMElement::$nodeName
