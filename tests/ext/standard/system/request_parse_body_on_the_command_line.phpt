--TEST--
The command line has no request body, and no uploads
--FILE--
<?php
try {
    request_parse_body();
} catch (RequestParseBodyException $error) {
    echo $error->getMessage(), "\n";
}
var_dump(file_get_contents('php://input'), is_uploaded_file(__FILE__), function_exists('getallheaders'));
--EXPECT--
Request does not provide a content type
string(0) ""
bool(false)
bool(false)
