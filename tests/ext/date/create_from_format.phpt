--TEST--
createFromFormat() reads a pattern and keeps its complaints
--FILE--
<?php
$cases = [
    ['!d/m/y', '07/08/69'], ['Y z|', '2024 59'], ['U.v', '86400.25'], ['!D, d M Y g:iA T', 'Fri, 01 Mar 2024 12:05AM CET'],
    ['Y-m-d|+', '2023-04-31 and more'], ['H:i', '7:5'], ['Y-m-d', '2023-04'],
];
foreach ($cases as [$format, $text]) {
    $date = DateTimeImmutable::createFromFormat($format, $text);
    echo $date ? $date->format('c u e') : 'false', ' ', json_encode(DateTime::getLastErrors()), "\n";
}
--EXPECT--
2069-08-07T00:00:00+00:00 000000 UTC false
2024-02-29T00:00:00+00:00 000000 UTC false
1970-01-02T00:00:00+00:00 250000 +00:00 false
2024-03-01T00:05:00+01:00 000000 CET false
2023-05-01T00:00:00+00:00 000000 UTC {"warning_count":2,"warnings":{"10":"The parsed date was invalid"},"error_count":0,"errors":[]}
false {"warning_count":0,"warnings":[],"error_count":1,"errors":{"2":"A two digit minute could not be found"}}
false {"warning_count":0,"warnings":[],"error_count":1,"errors":{"7":"Not enough data available to satisfy format"}}
