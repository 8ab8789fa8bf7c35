--TEST--
Short strings are escaped wherever the special byte stands
--FILE--
<?php
$all = '';
foreach (['"', '/', "\n", 'é', '<', '&', 'x'] as $special) {
    for ($size = 0; $size < 18; $size++) {
        $text = str_repeat('a', $size) . $special;
        $all .= json_encode([$text => $text, substr($text, 0, $size)]) . json_encode($text, JSON_HEX_TAG | JSON_HEX_AMP);
    }
}
echo md5($all), ' ', json_encode(['1', 'a'], JSON_NUMERIC_CHECK), "\n";
--EXPECT--
a04cd96bbb8551ee89bbf8fb72bd5dd1 [1,"a"]
