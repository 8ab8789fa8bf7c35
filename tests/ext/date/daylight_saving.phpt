--TEST--
Durations are elapsed time, and relative texts move the wall clock
--FILE--
<?php
$zone = new DateTimeZone('America/Chicago');
foreach (['2022-03-13 01:30', '2022-11-06 00:30'] as $text) {
    $start = new DateTimeImmutable($text, $zone);
    foreach ([$start->add(new DateInterval('PT2H')), $start->modify('+2 hours'), $start->add(new DateInterval('P1D'))] as $end) {
        echo $end->format('c T '), $start->diff($end)->format('%R %d %h:%I %a'), "\n";
    }
}
echo (new DateTime('2022-03-13 02:30', $zone))->format('c'), "\n";
echo json_encode($zone->getTransitions(1640995200, 1672531200)), "\n";
--EXPECT--
2022-03-13T04:30:00-05:00 CDT + 0 2:00 0
2022-03-13T03:30:00-05:00 CDT + 0 1:00 0
2022-03-14T01:30:00-05:00 CDT + 1 0:00 1
2022-11-06T01:30:00-06:00 CST + 0 2:00 0
2022-11-06T02:30:00-06:00 CST + 0 3:00 0
2022-11-07T00:30:00-06:00 CST + 1 0:00 1
2022-03-13T03:30:00-05:00
[{"ts":1640995200,"time":"2022-01-01T00:00:00+00:00","offset":-21600,"isdst":false,"abbr":"CST"},{"ts":1647158400,"time":"2022-03-13T08:00:00+00:00","offset":-18000,"isdst":true,"abbr":"CDT"},{"ts":1667718000,"time":"2022-11-06T07:00:00+00:00","offset":-21600,"isdst":false,"abbr":"CST"}]
