--TEST--
get_meta_tags() reads the named tags of the head
--FILE--
<?php
$html = '<meta name="Og.Title" content=\'a b\'><META content=x name=y><meta charset="utf-8"></head><meta name="late" content="z">';
echo json_encode(get_meta_tags('data:,' . rawurlencode($html))), "\n";
--EXPECT--
{"og_title":"a b","y":"x"}
