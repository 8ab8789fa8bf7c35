--TEST--
Tiger, HAVAL, RIPEMD, Snefru and Whirlpool over several blocks
--FILE--
<?php
foreach (preg_grep('/^(tiger|haval|ripemd|snefru|whirlpool)/', hash_algos()) as $algorithm) {
    echo $algorithm, ' ', substr(hash($algorithm, str_repeat('tusk', 70)), -32), "\n";
}
--EXPECT--
ripemd128 10c119844e50c7e622782fc69ba3dcae
ripemd160 8d8d77333f0b50a3cd8824dab27d4bb2
ripemd256 55523eaa767b74a0d14f2ca4754cf48e
ripemd320 758f7588b275b635b2113f5fdda290ac
whirlpool 6e72cc274ed153994b58497252bab439
tiger128,3 e236f04a4868580fa2e6ffe0529d368d
tiger160,3 4868580fa2e6ffe0529d368d460fc1e6
tiger192,3 a2e6ffe0529d368d460fc1e6e2826c9d
tiger128,4 5294dafa644c9c2330ed8142de6c1844
tiger160,4 644c9c2330ed8142de6c1844eb2b1bbd
tiger192,4 30ed8142de6c1844eb2b1bbdaf70fcf7
snefru 1bebe68d6bc13a85c15e628ec5fe5aaa
snefru256 1bebe68d6bc13a85c15e628ec5fe5aaa
haval128,3 f171426abcf13c3716cccd87c570e918
haval160,3 0398bebe5152ac878b2fd45b396c20da
haval192,3 4e5070e246ce31422457c2088fc26fbd
haval224,3 96a7d900c30cbdc148314e02a4e351b6
haval256,3 b5abf4269471f25dc328544f3b5acb39
haval128,4 e5a6982d8f4a327048d14bba81b13710
haval160,4 81f159701936600bbde5838423e67a90
haval192,4 72185d5cbdc6628d8cc82fa44e20ea13
haval224,4 936ee8fde23ee83676c24cdd8ee87217
haval256,4 d8dd76b90776cbeb664ca4a380087f81
haval128,5 b5a62bc65275eb7de77b4bb77e6641e4
haval160,5 5c1591c066511185d931319ae43b24b8
haval192,5 69680104b3b2c23369450d8d24864130
haval224,5 c9728e7ff64a7b763189600b6f493b2c
haval256,5 dbb56a6bcff0e815a2f73bd45c3674b4
