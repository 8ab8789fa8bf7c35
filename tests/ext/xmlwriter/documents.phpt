--TEST--
A writer makes a document in memory or on a stream
--FILE--
<?php
$writer = XMLWriter::toMemory();
$writer->setIndent(true);
$writer->startDocument('1.0', 'UTF-8');
$writer->startElementNs('p', 'root', 'urn:p');
xmlwriter_write_attribute($writer, 'k', '"&"');
$writer->writeElement('a', '<');
$writer->writeElement('b');
$writer->endDocument();
echo $writer->outputMemory();

$writer = XMLWriter::toStream(fopen('php://output', 'w'));
$writer->writeElement('sent', 'when freed');
unset($writer);
try {
    xmlwriter_start_element(xmlwriter_open_memory(), 'a b');
} catch (ValueError $error) {
    echo "\n", $error->getMessage(), "\n";
}
?>
--EXPECT--
<?xml version="1.0" encoding="UTF-8"?>
<p:root k="&quot;&amp;&quot;" xmlns:p="urn:p">
 <a>&lt;</a>
 <b/>
</p:root>
<sent>when freed</sent>
xmlwriter_start_element(): Argument #2 ($name) must be a valid element name, "a b" given
