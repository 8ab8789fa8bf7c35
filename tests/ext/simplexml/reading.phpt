--TEST--
Elements and attributes read as properties, offsets, numbers and arrays
--FILE--
<?php
$xml = simplexml_load_string('<r xmlns:p="urn:p" k="1.5"><a>one</a><a>two</a><p:b p:k="x"/></r>');
var_dump((string) $xml->a[1], count($xml->a), $xml['k'] * 2, $xml->missing ?? 'none', isset($xml->a[2]));
foreach ($xml->children('p', true) as $name => $child) echo $name, ' ', $child->attributes('urn:p')->k, "\n";
echo json_encode($xml), "\n", implode(',', $xml->xpath('//a|//@p:k')), "\n";
?>
--EXPECT--
string(3) "two"
int(2)
float(3)
string(4) "none"
bool(false)
b x
{"@attributes":{"k":"1.5"},"a":["one","two"]}
one,two,x
