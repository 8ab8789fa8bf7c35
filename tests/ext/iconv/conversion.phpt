--TEST--
iconv converts, counts and searches by characters
--FILE--
<?php
set_error_handler(fn($level, $message) => print("$message\n"));
echo bin2hex(iconv('UTF-8', 'UTF-16BE', 'añ€')), ' ', iconv('UTF-8', 'ASCII//IGNORE', 'añ€b'), "\n";
var_dump(iconv('UTF-8', 'ISO-8859-1', '€'), iconv('UTF-8', 'UTF-16', "\xc3"), iconv('none', 'UTF-8', 'a'));
var_dump(iconv_strlen('añ€ñ'), iconv_substr('añ€ñ', -3, 2), iconv_strpos('añ€ñ', 'ñ', 2), iconv_strrpos('añ€ñ', '€'));
echo bin2hex(file_get_contents('php://filter/read=convert.iconv.UTF-8.ISO-8859-15/resource=data:,%E2%82%AC')), "\n";
--EXPECT--
006100f120ac ab
iconv(): Detected an illegal character in input string
iconv(): Detected an incomplete multibyte character in input string
iconv(): Wrong encoding, conversion from "none" to "UTF-8" is not allowed
bool(false)
bool(false)
bool(false)
int(4)
string(5) "ñ€"
int(3)
int(2)
a4
