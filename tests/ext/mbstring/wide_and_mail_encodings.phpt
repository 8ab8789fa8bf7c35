--TEST--
UTF-16, UTF-32, the Windows forms of JIS and the mail escapes
--FILE--
<?php
error_reporting(E_ALL & ~E_DEPRECATED);
foreach (['UTF-16LE', 'UCS-2', 'UTF-32', 'CP50220', 'CP50221', 'CP50222', 'Quoted-Printable'] as $encoding) {
    $bytes = mb_convert_encoding('a=ｶﾞ髙🙂', $encoding, 'UTF-8');
    echo $encoding, ' ', bin2hex($bytes), ' ', bin2hex(mb_convert_encoding($bytes, 'UTF-8', $encoding)), "\n";
}
echo mb_convert_encoding(mb_convert_encoding('text', 'UUENCODE', '8bit'), '8bit', 'UUENCODE'), ' ';
echo mb_convert_encoding("\xff\xfea\0\0\xd8b\0c", 'UTF-8', 'UTF-16'), "\n";
--EXPECT--
UTF-16LE 61003d0076ff9effd99a3dd842de 613defbdb6efbe9ee9ab99f09f9982
UCS-2 0061003dff76ff9e9ad9003f 613defbdb6efbe9ee9ab993f
UTF-32 000000610000003d0000ff760000ff9e00009ad90001f642 613defbdb6efbe9ee9ab99f09f9982
CP50220 613d1b2442252c7c621b28423f 613de382ace9ab993f
CP50221 613d1b2849365e1b24427c621b28423f 613defbdb6efbe9ee9ab993f
CP50222 613d0e365e0f1b24427c621b28423f 613defbdb6efbe9ee9ab993f
Quoted-Printable 613d33443d45463d42443d42363d45463d42453d39453d45393d41423d39393d46303d39463d39393d3832 613defbdb6efbe9ee9ab99f09f9982
text a?b?
