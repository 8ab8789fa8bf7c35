--TEST--
Passing memory_limit is a fatal error, after which shutdown functions run
--INI--
memory_limit=8M
--FILE--
<?php
register_shutdown_function(fn () => print "shutdown\n");
for ($a = [];;) $a[] = str_repeat("x", 1000);
--EXPECTF--
Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line %d
%Ashutdown
