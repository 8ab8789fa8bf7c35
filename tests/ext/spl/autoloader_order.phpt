--TEST--
Autoloaders run in order, and can be prepended and removed
--FILE--
<?php
spl_autoload_register($first = function ($class) { echo "first $class\n"; });
spl_autoload_register(function ($class) { echo "prepended $class\n"; }, prepend: true);
class_exists('Missing');
var_dump(spl_autoload_functions()[1] === $first, spl_autoload_unregister($first));
class_exists('Missing');
--EXPECT--
prepended Missing
first Missing
bool(true)
bool(true)
prepended Missing
