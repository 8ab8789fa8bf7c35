--TEST--
memory_limit ends a compiled loop that allocates in line
--INI--
tusk.jit=eager
memory_limit=8M
--FILE--
<?php
class Node { public $next; }
for ($head = null; ; $head = $node) { $node = new Node(); $node->next = $head; }
--EXPECTF--

Fatal error: Allowed memory size of 8388608 bytes exhausted (tried to allocate %d bytes) in %s on line 3
