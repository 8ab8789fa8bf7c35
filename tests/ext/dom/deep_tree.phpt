--TEST--
A very deep tree is saved and freed, and refused where libxml2 would recurse
--FILE--
<?php
$document = new DOMDocument;
$node = $document->appendChild($document->createElement('a'));
for ($i = 0; $i < 6000; $i++) $node = $node->appendChild($document->createElement('a'));
var_dump(strlen($document->saveXML($document->documentElement)));
try {
    $document->cloneNode(true);
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
?>
--EXPECT--
int(42004)
The XML tree is over 5000 levels deep
