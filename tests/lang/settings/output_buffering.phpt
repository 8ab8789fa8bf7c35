--TEST--
output_buffering starts a buffer of that size
--INI--
output_buffering=100
--FILE--
<?php
echo ob_get_status()["chunk_size"];
--EXPECTF--
100
