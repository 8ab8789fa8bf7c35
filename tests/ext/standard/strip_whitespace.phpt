--TEST--
php_strip_whitespace drops comments and keeps heredocs
--FILE--
<?php
// Gone.
echo   php_strip_whitespace(__FILE__), <<<TEXT
  kept
  TEXT;
--EXPECT--
<?php
 echo php_strip_whitespace(__FILE__), <<<TEXT
  kept
  TEXT;
kept
