--TEST--
Declaring a class again autoloads and checks what its signatures rely on
--FILE--
<?php
require __DIR__ . '/requests.inc';
$run = 'spl_autoload_register(function ($name) { echo "$name "; require strtolower($name) . ".php"; }); new Child; echo "linked";';
requests([
    'base.php' => 'class Base { function m(): Wide {} }',
    'child.php' => 'class Child extends Base { function m(): Narrow {} }',
    'wide.php' => 'class Wide {}',
    'narrow.php' => 'class Narrow extends Wide {}',
], $run, "class Wide {} class Narrow extends Wide {} $run", "class Narrow {} $run", $run);
--EXPECTF--
Child Base Narrow Wide linked
Child Base linked
Child Base Wide%w
Fatal error: Declaration of Child::m(): Narrow must be compatible with Base::m(): Wide in child.php on line 1%A
Child Base Narrow Wide linked
