--TEST--
strspn and strcspn stop at any position, and quoting sees every byte
--FILE--
<?php
$wrong = 0;
for ($size = 0; $size < 40; $size++) {
    $text = str_repeat('a', $size) . "\xff" . str_repeat('a', 20);
    $wrong += strspn($text, 'ab') !== $size;
    foreach (["\xff", "#\xff", "#%&\xff", "#%&!\xff"] as $stops) $wrong += strcspn($text, $stops) !== $size;
}
$bytes = implode(array_map(chr(...), range(0, 255)));
echo $wrong, ' ', md5(preg_quote($bytes) . preg_quote($bytes, 'a') . preg_quote($bytes, "\xe9") . rawurlencode("$bytes!")), "\n";
--EXPECT--
0 e7cfc108d39e47165dcad6ba8d86606e
