--TEST--
A handler written in PHP is called in order, and last when the script ends
--FILE--
<?php
ob_start();
class Handler implements SessionHandlerInterface, SessionIdInterface {
    private int $ids = 0;
    function open($path, $name): bool { echo "open\n"; return true; }
    function close(): bool { echo "close\n"; return true; }
    function read($id): string { echo "read $id\n"; return 'n|i:1;'; }
    function write($id, $data): bool { echo "write $id $data\n"; return true; }
    function destroy($id): bool { echo "destroy $id\n"; return true; }
    function gc($lifetime): int { return 0; }
    function create_sid(): string { return 'id' . ++$this->ids; }
}
session_set_save_handler(new Handler);
session_start();
session_regenerate_id(true);
register_shutdown_function(fn() => $_SESSION['n']++);
--EXPECT--
open
read id1
destroy id1
close
open
read id2
write id2 n|i:2;
close
