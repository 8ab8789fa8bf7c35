--TEST--
Writes create missing elements, and removed ones stay usable
--FILE--
<?php
$xml = new SimpleXMLElement('<r/>');
$xml->a->b = 'x < y';
$xml->c[] = 1;
$xml->c[] = 2;
$xml->c[1]['k'] = 'v';
$xml->addChild('p:d', 'text', 'urn:p');
$kept = $xml->a->b[0];
unset($xml->a);
dom_import_simplexml($xml)->setAttribute('by', 'dom');
echo $kept, "\n", $xml->asXML();
?>
--EXPECT--
x < y
<?xml version="1.0"?>
<r by="dom"><c>1</c><c k="v">2</c><p:d xmlns:p="urn:p">text</p:d></r>
