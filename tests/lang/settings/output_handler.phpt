--TEST--
output_handler starts a buffer
--INI--
output_handler=mb_output_handler
--FILE--
<?php
echo implode(ob_list_handlers());
--EXPECTF--
mb_output_handler
