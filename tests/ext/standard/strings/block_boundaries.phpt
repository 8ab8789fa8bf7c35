--TEST--
Functions that work on blocks of bytes give the same at every length
--FILE--
<?php
$results = [];
for ($size = 0; $size < 70; $size++) {
    $plain = substr(str_repeat('Ab cd ', 12), 0, $size);
    foreach (["$plain<é", "é<$plain", "$plain\xe6\x97", "$plain\xed\xa0\x80$plain", "{$plain}日%41$plain"] as $text) {
        $results[] = [
            strpos($text, '<é'), strtoupper($text), str_replace(['d A', 'b'], ['', 'x'], $text), htmlspecialchars($text),
            urlencode($text), urldecode($text), hex2bin(bin2hex($text)), base64_decode(base64_encode($text)),
            wordwrap($text, 17), mb_check_encoding($text), mb_strwidth($text), mb_substr($text, 17, 20),
        ];
    }
}
echo md5(serialize($results)), "\n";
--EXPECT--
46d88a742b4ad711ff01062d5455df80
