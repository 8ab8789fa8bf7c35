--TEST--
Each token's name is a constant with its id
--FILE--
<?php
$matching = 0;
for ($id = T_LNUMBER; $id <= T_BAD_CHARACTER; $id++) $matching += constant(token_name($id)) === $id;
echo $matching, ' ', token_name(1), "\n";
--EXPECT--
152 UNKNOWN
