--TEST--
strptime gives the fields and the rest
--FILE--
<?php
echo json_encode([@strptime('03/10/2004 15:54 x', '%d/%m/%Y %H:%M'), @strptime('x', '%d')]), "\n";
--EXPECT--
[{"tm_sec":0,"tm_min":54,"tm_hour":15,"tm_mday":3,"tm_mon":9,"tm_year":104,"tm_wday":0,"tm_yday":276,"unparsed":" x"},false]
