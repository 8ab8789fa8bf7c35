--TEST--
date_sun_info() gives times, or booleans where the sun does not cross
--FILE--
<?php
echo json_encode(date_sun_info(1718928000, 38.7, -9.1)), "\n";
echo json_encode(date_sun_info(1718928000, 78.2, 15.6)), "\n";
--EXPECT--
{"sunrise":1718946719,"sunset":1719000280,"transit":1718973500,"civil_twilight_begin":1718944807,"civil_twilight_end":1719002193,"nautical_twilight_begin":1718942392,"nautical_twilight_end":1719004607,"astronomical_twilight_begin":1718939623,"astronomical_twilight_end":1719007376}
{"sunrise":true,"sunset":true,"transit":1718967571,"civil_twilight_begin":true,"civil_twilight_end":true,"nautical_twilight_begin":true,"nautical_twilight_end":true,"astronomical_twilight_begin":true,"astronomical_twilight_end":true}
