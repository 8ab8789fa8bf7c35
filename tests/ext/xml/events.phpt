--TEST--
The push parser reports events across chunks, and builds a structure
--FILE--
<?php
$parser = xml_parser_create_ns('UTF-8', '|');
xml_set_element_handler($parser, fn($p, $name, $attributes) => print("<$name " . json_encode($attributes) . '>'), fn($p, $name) => print("</$name>"));
xml_set_character_data_handler($parser, fn($p, $text) => print($text));
xml_parse($parser, '<r xmlns="urn:r" k="a&amp;b">x &lt');
var_dump(xml_parse($parser, '; y</r>', true));

$parser = xml_parser_create();
var_dump(xml_parse_into_struct($parser, '<r>a<b>c</b>d</x>', $values, $index));
echo json_encode([$values, $index]), "\n", xml_error_string(xml_get_error_code($parser)), "\n";
?>
--EXPECT--
<URN:R|R {"K":"a&b"}>x < y</URN:R|R>int(1)
int(0)
[[{"tag":"R","type":"open","level":1,"value":"a"},{"tag":"B","type":"complete","level":2,"value":"c"},{"tag":"R","value":"d","type":"cdata","level":1}],{"R":[0,2],"B":[1]}]
Mismatched tag
