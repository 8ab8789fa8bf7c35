--TEST--
A script cannot widen tusk.unserialize_allowed_classes
--INI--
tusk.unserialize_allowed_classes=stdClass,Listed
--FILE--
<?php
class Listed {}
class Other {}
var_dump(ini_set('tusk.unserialize_allowed_classes', 'Other'));
$data = serialize([new Listed, new Other]);
foreach ([true, ['Other']] as $allowed) {
    echo implode(' ', array_map('get_class', unserialize($data, ['allowed_classes' => $allowed]))), "\n";
}
?>
--EXPECT--
bool(false)
Listed __PHP_Incomplete_Class
__PHP_Incomplete_Class __PHP_Incomplete_Class
