--TEST--
External entities are read only on request, and then through streams
--FILE--
<?php
$file = tempnam(sys_get_temp_dir(), 'entity');
file_put_contents($file, 'from the file');
$xml = "<!DOCTYPE r [<!ENTITY e SYSTEM 'file://$file'>]><r>&e;</r>";
foreach ([0, LIBXML_NOENT, LIBXML_NOENT | LIBXML_NO_XXE] as $options) {
    var_dump((string) simplexml_load_string($xml, options: $options));
}
$parser = xml_parser_create();
xml_parse_into_struct($parser, $xml, $values);
var_dump($values[0]['value'] ?? null);
libxml_set_external_entity_loader(fn() => fopen('data:,from the loader', 'r'));
var_dump((string) simplexml_load_string($xml, options: LIBXML_NOENT));
unlink($file);
?>
--EXPECT--
string(0) ""
string(13) "from the file"
string(0) ""
NULL
string(15) "from the loader"
