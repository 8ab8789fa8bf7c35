--TEST--
Encoded words are folded, and read back
--FILE--
<?php
foreach (['B', 'Q'] as $scheme) {
    $header = iconv_mime_encode('Subject', 'Señales de año nuevo, mañana', ['scheme' => $scheme, 'line-length' => 44, 'line-break-chars' => "\n"]);
    echo $header, "\n", iconv_mime_decode($header), "\n";
}
echo json_encode(iconv_mime_decode_headers("To: a\r\nTo: =?ISO-8859-1?Q?Bj=F6rn?=\r\nNote: one\r\n two\r\n\r\nBody: no")), "\n";
--EXPECT--
Subject: =?UTF-8?B?U2XDsWFsZXMgZGU=?=
 =?UTF-8?B?IGHDsW8gbnVldm8sIG1hw7E=?=
 =?UTF-8?B?YW5h?=
Subject: Señales de año nuevo, mañana
Subject: =?UTF-8?Q?Se=C3=B1ales=20de=20a?=
 =?UTF-8?Q?=C3=B1o=20nuevo,=20ma=C3=B1ana?=
Subject: Señales de año nuevo, mañana
{"To":["a","Bj\u00f6rn"],"Note":"one two"}
