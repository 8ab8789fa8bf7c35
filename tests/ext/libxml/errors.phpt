--TEST--
Parse errors are warnings, or are collected on request
--FILE--
<?php
$document = new DOMDocument;
set_error_handler(function (int $level, string $message) { echo $message, "\n"; });
var_dump($document->loadXML('<a b="1" b="2"/>'));
libxml_use_internal_errors(true);
var_dump($document->loadXML("\n<a b='1' b='2'/>"));
$error = libxml_get_last_error();
echo "$error->level $error->code $error->line $error->message";
libxml_clear_errors();
var_dump(libxml_get_errors());
?>
--EXPECT--
DOMDocument::loadXML(): Attribute b redefined in Entity, line: 1
bool(false)
bool(false)
3 42 2 Attribute b redefined
array(0) {
}
