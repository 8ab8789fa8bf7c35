--TEST--
A call that has fallen back to a global function keeps to it
--FILE--
<?php
namespace App;

function length() { return strrev("abc"); }
echo length(), "\n";
eval('namespace App; function strrev($text) { return "own"; }');
echo length(), " ", strrev("abc"), "\n";
--EXPECT--
cba
cba own
