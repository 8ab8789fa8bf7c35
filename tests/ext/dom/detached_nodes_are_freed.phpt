--TEST--
Nodes that nothing holds are freed while their document lives
--FILE--
<?php
function resident_kilobytes(): int { return getrusage()['ru_maxrss']; }
$document = new DOMDocument;
$root = $document->appendChild($document->createElement('root'));
$before = resident_kilobytes();
for ($i = 0; $i < 6000; $i++) {
    $root->appendChild($document->createElementNS('urn:a', 'item', str_repeat('x', 200000)))->remove();
}
// Half of what was made, since AddressSanitizer holds freed memory back.
var_dump(resident_kilobytes() - $before < 600000);
?>
--EXPECT--
bool(true)
