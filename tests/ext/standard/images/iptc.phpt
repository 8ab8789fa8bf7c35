--TEST--
IPTC records go into a JPEG file and come out again
--FILE--
<?php
$path = tempnam(sys_get_temp_dir(), 'iptc');
file_put_contents($path, "\xff\xd8\xff\xe0\0\4ab\xff\xc0" . pack('nCnnC', 8, 8, 20, 30, 3) . "\xff\xda\0\2data\xff\xd9");
$jpeg = iptcembed("\x1c\2\x19\0\3one\x1c\2\x19\0\3two", $path);
unlink($path);
echo bin2hex($jpeg), "\n";
getimagesizefromstring($jpeg, $segments);
echo json_encode([iptcparse($segments['APP13']), iptcparse("\x1c\2\x19\0\x09short")]), "\n";
--EXPECT--
ffd8ffe000046162ffed002c50686f746f73686f7020332e30003842494d04040000000000101c021900036f6e651c0219000374776fffc00008080014001e03ffda000264617461ffd9
[{"2#025":["one","two"]},false]
