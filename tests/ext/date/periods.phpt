--TEST--
DatePeriod steps from a start to an end or a count, and is read-only
--FILE--
<?php
function show(DatePeriod $period) {
    foreach ($period as $key => $date) echo $key, ':', $date->format('m-d '), $date::class, ' ';
    echo "\n";
}
$start = new DateTimeImmutable('2024-01-31');
show(new DatePeriod($start, new DateInterval('P1M'), 2));
show(new DatePeriod($start, new DateInterval('P1W'), $start->modify('+14 days'), DatePeriod::EXCLUDE_START_DATE | DatePeriod::INCLUDE_END_DATE));
show($period = DatePeriod::createFromISO8601String('R2/2024-02-28T00:00:00Z/P1D'));
try {
    $period->recurrences = 9;
} catch (Error $error) {
    echo $error->getMessage(), "\n";
}
--EXPECT--
0:01-31 DateTimeImmutable 1:03-02 DateTimeImmutable 2:04-02 DateTimeImmutable 
0:02-07 DateTimeImmutable 1:02-14 DateTimeImmutable 
0:02-28 DateTimeImmutable 1:02-29 DateTimeImmutable 2:03-01 DateTimeImmutable 
Cannot modify readonly property DatePeriod::$recurrences
