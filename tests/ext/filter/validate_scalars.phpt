--TEST--
Numbers and booleans are validated with their flags and ranges
--FILE--
<?php
foreach ([' 12 ', '-0', '012', '9223372036854775808', '0x1f', '1.0'] as $text) {
    echo json_encode([filter_var($text, FILTER_VALIDATE_INT), filter_var($text, FILTER_VALIDATE_INT, FILTER_FLAG_ALLOW_HEX | FILTER_FLAG_ALLOW_OCTAL)]), "\n";
}
var_dump(filter_var('11', FILTER_VALIDATE_INT, ['options' => ['max_range' => 10, 'default' => 5]]));
foreach (['1,234.5', '12,34', '1e3', '1e999', '.5'] as $text) var_dump(filter_var($text, FILTER_VALIDATE_FLOAT, FILTER_FLAG_ALLOW_THOUSAND));
foreach (['Yes', 'off', '', 'maybe'] as $text) var_dump(filter_var($text, FILTER_VALIDATE_BOOL, FILTER_NULL_ON_FAILURE));
try {
    filter_var('x', FILTER_VALIDATE_INT, FILTER_THROW_ON_FAILURE);
} catch (Filter\FilterFailedException $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
[12,12]
[0,0]
[false,10]
[false,false]
[false,31]
[false,false]
int(5)
float(1234.5)
bool(false)
float(1000)
bool(false)
float(0.5)
bool(true)
bool(false)
bool(false)
NULL
filter validation failed: filter int not satisfied by 'x'
