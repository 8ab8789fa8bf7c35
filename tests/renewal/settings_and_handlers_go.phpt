--TEST--
Settings, handlers and the state of extensions go, after a fatal error too
--FILE--
<?php
require __DIR__ . '/requests.inc';
requests([], '
    ini_set("precision", 3); error_reporting(0); gc_disable(); date_default_timezone_set("Asia/Tokyo");
    set_error_handler(fn () => print "handler"); spl_autoload_register(fn () => print "loader");
    stream_wrapper_unregister("php"); preg_match("/./u", "\xff"); ini_set("memory_limit", "4M");
    echo "changed";
    for ($all = [];;) $all[] = new stdClass;
', '
    echo M_PI, " ", error_reporting(), " ", (int) gc_enabled(), " ", date("e"), " ", (int) class_exists("X"), " ", preg_last_error();
    echo " ", strlen(str_repeat("x", 9 << 20)), " ", get_resource_type(fopen("php://memory", "r")), @$undefined;
');
--EXPECTF--
changed
3.1415926535898 30719 1 UTC 0 0 9437184 stream
