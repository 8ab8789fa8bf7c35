--TEST--
Contexts work piece by piece, with a dictionary
--FILE--
<?php
$options = ['dictionary' => ['alpha', 'beta']];
$deflater = deflate_init(ZLIB_ENCODING_DEFLATE, $options);
$packed = deflate_add($deflater, 'alpha ', ZLIB_NO_FLUSH) . deflate_add($deflater, 'beta', ZLIB_FINISH);
$inflater = inflate_init(ZLIB_ENCODING_DEFLATE, $options);
foreach (str_split($packed) as $byte) echo inflate_add($inflater, $byte);
var_dump(inflate_get_status($inflater) === ZLIB_STREAM_END);
?>
--EXPECT--
alpha betabool(true)
