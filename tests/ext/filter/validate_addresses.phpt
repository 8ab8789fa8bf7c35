--TEST--
Mail, web, IP and MAC addresses are validated
--FILE--
<?php
function show(int $filter, int $flags, string ...$texts) {
    foreach ($texts as $text) echo filter_var($text, $filter, $flags) === false ? 'n' : 'y';
    echo "\n";
}
show(FILTER_VALIDATE_EMAIL, 0, 'a.b@c.test', 'a..b@c.test', '"a@b"@c.test', 'a@localhost', 'a@[127.0.0.1]', 'ä@c.test', str_repeat('a', 65) . '@c.test');
show(FILTER_VALIDATE_EMAIL, FILTER_FLAG_EMAIL_UNICODE, 'ä@c.test');
show(FILTER_VALIDATE_URL, 0, 'http://localhost/a?b', 'http://-a/', 'http://[::1]:80', 'mailto:a', '/path', 'http://localhost/a b');
show(FILTER_VALIDATE_IP, 0, '127.0.0.1', '127.0.0.01', '::1', ':::1');
show(FILTER_VALIDATE_IP, FILTER_FLAG_NO_PRIV_RANGE, '172.16.0.1', '172.32.0.1', 'fd00::1');
show(FILTER_VALIDATE_MAC, 0, '01-23-45-67-89-ab', '0123.4567.89ab', '01-23:45-67-89-ab');
--EXPECT--
ynynynn
y
ynyynn
ynyn
nyn
yyn
