--TEST--
CSV fields with quotes and line breaks survive a round trip
--FILE--
<?php
$stream = fopen('php://memory', 'w+');
$record = ['plain', 'a,b', 'say "hi"', "two\r\nlines", ''];
fputcsv($stream, $record, escape: '');
rewind($stream);
var_dump(fgetcsv($stream, escape: '') === $record);
echo json_encode(str_getcsv(' "a" b,"open', escape: '')), "\n";
--EXPECT--
bool(true)
["a b","open"]
