--TEST--
The loopback interface is listed
--FILE--
<?php
$loopback = net_get_interfaces()['lo'];
var_dump($loopback['up'], array_column($loopback['unicast'], 'netmask', 'address')['127.0.0.1']);
--EXPECT--
bool(true)
string(9) "255.0.0.0"
