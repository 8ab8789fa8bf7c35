--TEST--
Documents are validated by DTD, XML Schema and RELAX NG
--FILE--
<?php
libxml_use_internal_errors(true);
$schema = '<schema xmlns="http://www.w3.org/2001/XMLSchema"><element name="n" type="integer"/></schema>';
$grammar = '<element name="n" xmlns="http://relaxng.org/ns/structure/1.0"><text/></element>';
foreach (['<n>1</n>', '<n><n/></n>'] as $body) {
    $document = new DOMDocument;
    $document->loadXML("<!DOCTYPE n [<!ELEMENT n (#PCDATA)>]>$body");
    echo json_encode([$document->validate(), $document->schemaValidateSource($schema), $document->relaxNGValidateSource($grammar)]), "\n";
    var_dump(libxml_get_errors() !== []);
}
?>
--EXPECT--
[true,true,true]
bool(false)
[false,false,false]
bool(true)
