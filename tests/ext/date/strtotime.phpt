--TEST--
strtotime() reads absolute and relative formats
--FILE--
<?php
date_default_timezone_set('Europe/Lisbon');
$texts = [
    'tomorrow noon', 'last day of february 2024', 'second tuesday of next month', 'sunday this week', '3 weekdays ago',
    'back of 9pm', '2019-W01-1', '1999.365', '14 III 1879', '5/Nov/1998:03:04:05 -0700', '20010203T04:05:06',
    'March 3rd, 2003 4:05 p.m. EST', '@86400.5', '31.12.99', '10:00 Asia/Tokyo', 'soon', '25:00', '',
];
foreach ($texts as $text) {
    $time = strtotime($text, 1700000000);
    echo $text, ' => ', $time === false ? 'false' : date('c', $time), "\n";
}
echo json_encode(date_parse('2023-02-30 11:00 12:00 +1 week')), "\n";
--EXPECT--
tomorrow noon => 2023-11-15T12:00:00+00:00
last day of february 2024 => 2024-02-29T00:00:00+00:00
second tuesday of next month => 2023-12-12T00:00:00+00:00
sunday this week => 2023-11-19T00:00:00+00:00
3 weekdays ago => 2023-11-09T22:13:20+00:00
back of 9pm => 2023-11-14T21:15:00+00:00
2019-W01-1 => 2018-12-31T00:00:00+00:00
1999.365 => 1999-12-31T00:00:00+00:00
14 III 1879 => 1879-03-14T00:00:00-00:36
5/Nov/1998:03:04:05 -0700 => 1998-11-05T10:04:05+00:00
20010203T04:05:06 => 2001-02-03T04:05:06+00:00
March 3rd, 2003 4:05 p.m. EST => 2003-03-03T21:05:00+00:00
@86400.5 => 1970-01-02T01:00:00+01:00
31.12.99 => 1999-12-31T00:00:00+00:00
10:00 Asia/Tokyo => 2023-11-14T01:00:00+00:00
soon => false
25:00 => false
 => false
{"year":2023,"month":2,"day":30,"hour":11,"minute":0,"second":0,"fraction":0,"warning_count":1,"warnings":{"31":"The parsed date was invalid"},"error_count":1,"errors":{"17":"Double time specification"},"is_localtime":false,"relative":{"year":0,"month":0,"day":7,"hour":0,"minute":0,"second":0}}
