--TEST--
date() writes each format letter
--FILE--
<?php
date_default_timezone_set('australia/adelaide');
echo date_default_timezone_get(), "\n";
foreach ([0, 1609459199, 1625097600, -2000000000] as $time) {
    echo date('D, jS F Y (l N w z W o t L y n) g:i:s A G h B I O P p T e Z U \T', $time), "\n";
}
echo gmdate('c r T', 951782400), "\n";
echo mktime(25, 61, 0, 14, 0, 69), ' ', gmmktime(0, 0, 0, 2, 29, 2100), "\n";
var_dump(checkdate(2, 29, 1900), checkdate(2, 29, 2000), idate('y', 0));
--EXPECT--
australia/adelaide
Thu, 1st January 1970 (Thursday 4 4 0 01 1970 31 0 70 1) 9:30:00 AM 9 09 041 0 +0930 +09:30 +09:30 ACST australia/adelaide 34200 0 T
Fri, 1st January 2021 (Friday 5 5 0 53 2020 31 0 21 1) 10:29:59 AM 10 10 041 1 +1030 +10:30 +10:30 ACDT australia/adelaide 37800 1609459199 T
Thu, 1st July 2021 (Thursday 4 4 181 26 2021 31 0 21 7) 9:30:00 AM 9 09 041 0 +0930 +09:30 +09:30 ACST australia/adelaide 34200 1625097600 T
Fri, 17th August 1906 (Friday 5 5 228 33 1906 31 0 06 8) 5:56:40 AM 5 05 893 0 +0930 +09:30 +09:30 ACST australia/adelaide 34200 -2000000000 T
2000-02-29T00:00:00+00:00 Tue, 29 Feb 2000 00:00:00 +0000 GMT
3158407860 4107542400
bool(false)
bool(true)
int(70)
