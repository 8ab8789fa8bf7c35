--TEST--
A seed gives the same numbers as in PHP
--FILE--
<?php
mt_srand(3);
echo mt_rand(), ' ', mt_rand(1, 100), ' ', str_shuffle('abcdef'), ' ', implode(',', array_rand(range(0, 9), 3)), "\n";
foreach ([new Random\Engine\Mt19937(1), new Random\Engine\PcgOneseq128XslRr64(1), new Random\Engine\Xoshiro256StarStar(1)] as $engine) {
    $random = new Random\Randomizer($engine);
    echo json_encode([$random->getInt(0, PHP_INT_MAX), $random->getFloat(-1, 3), $random->getBytesFromString('abc', 9), $random->shuffleArray([1, 2, 3])]), "\n";
}
--EXPECT--
1182829493 49 fedacb 1,5,9
[9171440914760070181,-0.5099043280114928,"cabaacbbb",[2,1,3]]
[7022768984207424506,-0.946369254268693,"bcbcaaaaa",[2,3,1]]
[3743247123249303749,-0.41679053911649566,"abcacaccc",[3,1,2]]
