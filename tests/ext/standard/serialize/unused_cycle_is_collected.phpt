--TEST--
A cycle that unserialize returns is collected even if no variable ever holds it
--FILE--
<?php
class Node { public $next; function __destruct() { echo "destructed\n"; } }
unserialize('O:4:"Node":1:{s:4:"next";r:1;}');
gc_collect_cycles();
echo "end\n";
--EXPECT--
destructed
end
