--TEST--
A session file is locked while it is open, and holds the variables in each format
--FILE--
<?php
ob_start();
$directory = sys_get_temp_dir() . '/tusk-session-' . getmypid();
mkdir($directory);
session_save_path($directory);
foreach (['php', 'php_binary', 'php_serialize'] as $format) {
    session_id('abc');
    session_start(['serialize_handler' => $format]);
    $_SESSION['a'] = [1];
    $_SESSION['b'] = &$_SESSION['a'];
    $file = fopen("$directory/sess_abc", 'r');
    var_dump(flock($file, LOCK_EX | LOCK_NB));
    session_write_close();
    echo json_encode(stream_get_contents($file)), "\n";
    session_start();
    $_SESSION['a'] = 2;
    var_dump($_SESSION['b']);
    session_destroy();
}
session_id('../escape');
var_dump(@session_start(), rmdir($directory));
--EXPECT--
bool(false)
"a|a:1:{i:0;i:1;}b|R:1;"
int(2)
bool(false)
"\u0001aa:1:{i:0;i:1;}\u0001bR:1;"
int(2)
bool(false)
"a:2:{s:1:\"a\";a:1:{i:0;i:1;}s:1:\"b\";R:2;}"
int(2)
bool(false)
bool(true)
