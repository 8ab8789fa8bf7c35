--TEST--
Accounts, limits and errors of the running process
--FILE--
<?php
var_dump(posix_getpid() === getmypid(), posix_getpwuid(0)['name'], posix_getgrnam('no such group'));
var_dump(posix_setrlimit(POSIX_RLIMIT_CORE, 0, 0), posix_getrlimit(POSIX_RLIMIT_CORE) === [0, 0]);
var_dump(posix_access(__DIR__ . "/missing"), posix_strerror(posix_get_last_error()), posix_isatty(fopen(__FILE__, 'r')));
--EXPECT--
bool(true)
string(4) "root"
bool(false)
bool(true)
bool(true)
bool(false)
string(25) "No such file or directory"
bool(false)
