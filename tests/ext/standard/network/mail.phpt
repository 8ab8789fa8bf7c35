--TEST--
mail gives the message to sendmail_path, and no text can add a header
--INI--
sendmail_path="tr -d '\r'"
--FILE--
<?php
ini_set('error_reporting', E_ERROR);
var_dump(mail("ann\r\nBcc: bob", 'Hello', 'Body', ['From' => 'me', 'X-Tag' => ['a', 'b']]));
var_dump(mail('ann', 'Hello', 'Body', "From: me\r\n\r\nAnother body"));
foreach ([['X' => "a\r\nBcc: bob"], ['a b' => 'c'], ['cc' => ['a']], ['c']] as $headers) {
    try { mail('ann', 'Hello', 'Body', $headers); } catch (Error $e) { echo $e->getMessage(), "\n"; }
}
var_dump(mb_send_mail('ann', 'Grüße', 'Köln'));
--EXPECT--
To: ann  Bcc: bob
Subject: Hello
From: me
X-Tag: a
X-Tag: b

Body
bool(true)
bool(false)
Header "X" contains CRLF characters that are used as a line separator and are not allowed in the header
Header name "a b" contains invalid characters
Header "cc" must be of type string, array given
Header name cannot be numeric, 0 given
To: ann
Subject: =?UTF-8?B?R3LDvMOfZQ==?=
MIME-Version: 1.0
Content-Type: text/plain; charset=UTF-8
Content-Transfer-Encoding: BASE64

S8O2bG4=
bool(true)
