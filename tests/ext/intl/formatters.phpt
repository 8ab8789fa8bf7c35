--TEST--
Numbers, dates, lists and messages are formatted and parsed by locale
--FILE--
<?php
date_default_timezone_set('Asia/Tokyo');
$numbers = new NumberFormatter('de_DE', NumberFormatter::DECIMAL);
$numbers->setAttribute(NumberFormatter::MAX_FRACTION_DIGITS, 1);
var_dump($numbers->format(1234.56), numfmt_parse($numbers, '1.234,5'), $numbers->parse('x'), $numbers->getErrorMessage());
var_dump(numfmt_create('en_US', NumberFormatter::CURRENCY)->formatCurrency(-1.5, 'EUR'));
$dates = new IntlDateFormatter('fr_FR', IntlDateFormatter::LONG, IntlDateFormatter::NONE, new DateTimeZone('-05:00'));
var_dump($dates->format(0), $dates->parse('2 janvier 1970'), IntlDateFormatter::formatObject(new DateTime('2020-01-02 03:04'), 'y-MM-dd HH:mm VV'));
echo MessageFormatter::formatMessage('en', '{who} has {n, plural, one{# file} other{# files}} at {t, time, HH:mm}', ['who' => 'Ann', 'n' => '1200', 't' => 0]), "\n";
echo json_encode(msgfmt_parse_message('en', '{0, number} {1}', '1,234.5 b')), "\n";
echo (new IntlListFormatter('en'))->format(['a', 'b', 'c']), "\n";
try {
    new MessageFormatter('en', '{');
} catch (IntlException $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
string(7) "1.234,6"
float(1234.5)
bool(false)
string(62) "NumberFormatter::parse(): Number parsing failed: U_PARSE_ERROR"
string(8) "-€1.50"
string(17) "31 décembre 1969"
int(104400)
string(27) "2020-01-02 03:04 Asia/Tokyo"
Ann has 1,200 files at  09:00
[1234.5,"b"]
a, b, and c
MessageFormatter::__construct(): message formatter creation failed
