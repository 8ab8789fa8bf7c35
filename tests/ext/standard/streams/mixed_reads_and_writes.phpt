--TEST--
Files and memory agree on positions when reads and writes alternate
--FILE--
<?php
foreach ([tmpfile(), fopen('php://memory', 'w+'), fopen('php://temp/maxmemory:4', 'w+')] as $stream) {
    fwrite($stream, "one\ntwo\nthree");
    rewind($stream);
    fgets($stream);
    fwrite($stream, 'TWO');
    echo json_encode([ftell($stream), stream_get_contents($stream, offset: 0), feof($stream)]), "\n";
}
--EXPECT--
[7,"one\nTWO\nthree",true]
[7,"one\nTWO\nthree",true]
[7,"one\nTWO\nthree",true]
