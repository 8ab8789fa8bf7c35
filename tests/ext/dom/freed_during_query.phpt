--TEST--
A function called from XPath may remove the nodes that the query is walking
--FILE--
<?php
$document = new DOMDocument;
$document->loadXML('<root>' . str_repeat('<item><leaf/></item>', 20) . '</root>');
$xpath = new DOMXPath($document);
$xpath->registerNamespace('t', 'urn:test');
$xpath->registerPhpFunctionNS('urn:test', 'clear', function () use ($document) {
    $document->documentElement->textContent = 'gone';
    return true;
});
var_dump($xpath->query('//leaf[t:clear()]')->length);
echo $document->saveXML($document->documentElement), "\n";
?>
--EXPECT--
int(20)
<root>gone</root>
