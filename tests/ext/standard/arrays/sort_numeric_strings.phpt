--TEST--
Numeric strings sort as numbers among themselves and as text among others
--FILE--
<?php
$texts = ['pear', '10', '9', 'apple pie 2', '1e1', '-3', 'apple pie 10', '9.5'];
asort($texts);
echo json_encode($texts), "\n";
rsort($texts);
echo json_encode($texts), "\n";
--EXPECT--
{"5":"-3","2":"9","7":"9.5","1":"10","4":"1e1","6":"apple pie 10","3":"apple pie 2","0":"pear"}
["pear","apple pie 2","apple pie 10","10","1e1","9.5","9","-3"]
