--TEST--
getimagesize reads the header of each format
--FILE--
<?php
$box = fn ($type, $body) => pack('N', 8 + strlen($body)) . $type . $body;
$codestream = "\xff\x4f\xff\x51" . pack('nnN8n', 41, 0, 30, 20, 0, 0, 30, 20, 0, 0, 1) . "\7\1\1";
$frame = "\x60\x00\x3e\x80\x00\x1f\x40" . str_repeat("\0", 80);
$images = [
    'GIF89a' . pack('vvC', 30, 20, 0x87) . "\0\0",
    "\xff\xd8\xff\xe1\0\5abc\xff\xc0" . pack('nCnnC', 8, 8, 20, 30, 3) . "\xff\xd9",
    "\x89PNG\r\n\x1a\n" . pack('Na4NNC', 13, 'IHDR', 30, 20, 8),
    "FWS\6\0\0\0\0$frame",
    '8BPS' . pack('nx6nNN', 1, 3, 20, 30),
    'BM' . pack('x12VVVvv', 40, 30, -20, 1, 24),
    "II*\0" . pack('VvvvVVvvVVV', 8, 2, 256, 3, 1, 30, 257, 4, 1, 20, 0),
    $codestream,
    $box('jP  ', "\r\n\x87\n") . $box('jp2c', $codestream),
    'FORM' . pack('Na4a4Nnnx4Cx11', 40, 'ILBM', 'BMHD', 20, 30, 20, 4),
    "\0\0\x1e\x14" . str_repeat("\0", 80),
    "#define a_width 30\n#define a_height 20\n",
    pack('vvvCCx4vx8', 0, 1, 1, 0, 20, 32),
    "RIFF\0\0\0\0WEBPVP8X" . pack('x8vxvx', 29, 19),
    '<?xml version="1.0"?><!-- a --><svg xmlns="http://www.w3.org/2000/svg" width="30cm" height="20"/>',
    'This is not an image.',
];
foreach ($images as $image) {
    echo json_encode([getimagesizefromstring($image, $segments), $segments], JSON_UNESCAPED_SLASHES), "\n";
}
echo getimagesize('data:;base64,' . base64_encode($images[2]))[3], "\n";
echo image_type_to_mime_type(IMAGETYPE_AVIF), ' ', image_type_to_extension(IMAGETYPE_JPEG, false), "\n";
--EXPECT--
[{"0":30,"1":20,"2":1,"3":"width=\"30\" height=\"20\"","bits":8,"channels":3,"mime":"image/gif","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":2,"3":"width=\"30\" height=\"20\"","bits":8,"channels":3,"mime":"image/jpeg","width_unit":"px","height_unit":"px"},{"APP1":"abc"}]
[{"0":30,"1":20,"2":3,"3":"width=\"30\" height=\"20\"","bits":8,"mime":"image/png","width_unit":"px","height_unit":"px"},[]]
[{"0":100,"1":50,"2":4,"3":"width=\"100\" height=\"50\"","mime":"application/x-shockwave-flash","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":5,"3":"width=\"30\" height=\"20\"","mime":"image/psd","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":6,"3":"width=\"30\" height=\"20\"","bits":24,"mime":"image/bmp","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":7,"3":"width=\"30\" height=\"20\"","mime":"image/tiff","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":9,"3":"width=\"30\" height=\"20\"","bits":8,"channels":1,"mime":"application/octet-stream","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":10,"3":"width=\"30\" height=\"20\"","bits":8,"channels":1,"mime":"image/jp2","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":14,"3":"width=\"30\" height=\"20\"","bits":4,"mime":"image/iff","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":15,"3":"width=\"30\" height=\"20\"","mime":"image/vnd.wap.wbmp","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":16,"3":"width=\"30\" height=\"20\"","mime":"image/xbm","width_unit":"px","height_unit":"px"},[]]
[{"0":256,"1":20,"2":17,"3":"width=\"256\" height=\"20\"","bits":32,"mime":"image/vnd.microsoft.icon","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":18,"3":"width=\"30\" height=\"20\"","bits":8,"mime":"image/webp","width_unit":"px","height_unit":"px"},[]]
[{"0":30,"1":20,"2":21,"mime":"image/svg+xml","width_unit":"cm","height_unit":"px"},[]]
[false,[]]
width="30" height="20"
image/avif jpeg
