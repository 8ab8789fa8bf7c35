--TEST--
A backed enum's case needs a value
--FILE--
<?php
enum E: string { case A; }
--EXPECTF--
Fatal error: Case A of backed enum E must have a value in %s on line 2
