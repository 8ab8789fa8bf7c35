<?php
// Every parser of dates, zones, intervals and periods. A line break separates a format from its text.

return function (string $input): void {
    [$format, $text] = explode("\n", $input, 2) + ['', ''];
    $start = new DateTimeImmutable('2021-03-14 01:30', new DateTimeZone('America/New_York'));
    $uses = [
        fn () => strtotime($input, 1_000_000_000),
        fn () => date_parse($input),
        fn () => $start->modify($input)->diff($start)->format('%R%a %y %m %d'),
        fn () => new DateTime($input)->format('c e T o-W z U'),
        fn () => $start->format($format),
        fn () => date_parse_from_format($format, $text),
        fn () => (DateTime::createFromFormat($format, $text) ?: $start)->format('r'),
        fn () => $start->setTimezone(new DateTimeZone($input))->format('c'),
        fn () => $start->add(new DateInterval($input))->format('c'),
        fn () => $start->sub(DateInterval::createFromDateString($input))->format('c'),
        fn () => DatePeriod::createFromISO8601String($input)->getIterator()->current(),
    ];
    foreach ($uses as $use) {
        try {
            $use();
        } catch (Exception | DateError | ValueError) {
        }
    }
};
