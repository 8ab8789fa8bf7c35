--TEST--
A reader opens on an instance or statically, and its expanded nodes outlive it
--FILE--
<?php
$reader = new XMLReader;
var_dump($reader->XML('<r><a k="1">one<b/></a><a k="2"/></r>'));
while ($reader->read()) {
    echo "$reader->depth $reader->nodeType $reader->name {$reader->getAttribute('k')}\n";
    if ($reader->name === 'a') $node ??= $reader->expand();
}
$reader->close();
var_dump($node->textContent, XMLReader::XML('<r/>') instanceof XMLReader);
?>
--EXPECT--
bool(true)
0 1 r 
1 1 a 1
2 3 #text 
2 1 b 
1 15 a 1
1 1 a 2
0 15 r 
string(3) "one"
bool(true)
