--TEST--
An entry that would be appended past the last index is dropped
--FILE--
<?php
echo json_encode(parse_ini_string("b[9223372036854775807] = 1\nb[] = x\nc = 2"));
--EXPECT--
{"b":{"9223372036854775807":"1"},"c":"2"}
