--TEST--
Date objects survive serialization, and refuse bad data
--FILE--
<?php
class Deadline extends DateTimeImmutable {
    public $owner = 'nobody';
}
$values = [new Deadline('2020-05-06 07:08:09.5 Africa/Cairo'), new DateTimeZone('-03:30'), new DateInterval('P1Y2WT3S'),
    DateInterval::createFromDateString('next monday')];
foreach ($values as $value) {
    echo $text = serialize($value), "\n";
    var_dump(serialize(unserialize($text)) === $text);
}
$attempts = [fn() => DateTime::__set_state(['date' => 1]), fn() => new DateTimeZone('../../etc/passwd'),
    fn() => new DateInterval('P1H'), fn() => new DateTime('later')];
foreach ($attempts as $attempt) {
    try {
        $attempt();
    } catch (Throwable $error) {
        echo $error::class, ': ', $error->getMessage(), "\n";
    }
}
--EXPECT--
O:8:"Deadline":4:{s:4:"date";s:26:"2020-05-06 07:08:09.500000";s:13:"timezone_type";i:3;s:8:"timezone";s:12:"Africa/Cairo";s:5:"owner";s:6:"nobody";}
bool(true)
O:12:"DateTimeZone":2:{s:13:"timezone_type";i:1;s:8:"timezone";s:6:"-03:30";}
bool(true)
O:12:"DateInterval":10:{s:1:"y";i:1;s:1:"m";i:0;s:1:"d";i:14;s:1:"h";i:0;s:1:"i";i:0;s:1:"s";i:3;s:1:"f";d:0;s:6:"invert";i:0;s:4:"days";b:0;s:11:"from_string";b:0;}
bool(true)
O:12:"DateInterval":2:{s:11:"from_string";b:1;s:11:"date_string";s:11:"next monday";}
bool(true)
Error: Invalid serialization data for DateTime object
DateInvalidTimeZoneException: DateTimeZone::__construct(): Unknown or bad timezone (../../etc/passwd)
DateMalformedIntervalStringException: Unknown or bad format (P1H)
DateMalformedStringException: Failed to parse time string (later) at position 0 (l): The timezone could not be found in the database
