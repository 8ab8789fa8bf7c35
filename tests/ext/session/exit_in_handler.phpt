--TEST--
A handler that exits is not called again when the script ends
--FILE--
<?php
ob_start();
session_set_save_handler(new class extends SessionHandler {
    function open($path, $name): bool { return true; }
    function read($id): string { return ''; }
    function write($id, $data): bool { exit("write\n"); }
});
session_start(['gc_probability' => 0]);
session_write_close();
--EXPECT--
write
