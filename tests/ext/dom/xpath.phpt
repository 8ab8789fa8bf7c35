--TEST--
XPath gives numbers, strings, nodes and namespaces, and calls only registered functions
--FILE--
<?php
$document = new DOMDocument;
$document->loadHTML('<ul><li class="a">one</li><li>two</li></ul>');
$xpath = new DOMXPath($document);
var_dump($xpath->evaluate('count(//li)'), $xpath->evaluate('string(//@class)'), $xpath->query('//li')[1]->textContent);
$xpath->registerNamespace('php', 'http://php.net/xpath');
$xpath->registerPhpFunctions('strtoupper');
var_dump($xpath->evaluate('php:functionString("strtoupper", //li)'));
try {
    $xpath->evaluate('php:function("strrev", "a")');
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
echo DOMXPath::quote('it\'s "so"'), "\n";
?>
--EXPECT--
float(2)
string(1) "a"
string(3) "two"
string(3) "ONE"
No callback handler "strrev" registered
concat("it's ",'"so"')
