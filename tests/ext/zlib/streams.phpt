--TEST--
Gzip files, the wrapper and the filters agree
--FILE--
<?php
require __DIR__ . '/../phar/folder.inc';
enterScratchFolder();
file_put_contents('compress.zlib://a.gz', "one\ntwo\n");
$file = gzopen('a.gz', 'a');
gzwrite($file, "three\n");
gzclose($file);
echo json_encode(gzfile('a.gz')), "\n";
file_put_contents('php://filter/write=zlib.deflate/resource=raw', 'filtered');
var_dump(gzinflate(file_get_contents('raw')), file_get_contents('php://filter/read=zlib.inflate/resource=raw'));
echo file_get_contents('compress.zlib://data:;base64,' . base64_encode(gzencode('no descriptor')));
?>
--EXPECT--
["one\n","two\n","three\n"]
string(8) "filtered"
string(8) "filtered"
no descriptor
