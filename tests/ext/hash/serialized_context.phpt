--TEST--
A context can be serialized at any point, in the layout that PHP reads
--FILE--
<?php
foreach (array_diff(hash_algos(), ['xxh3', 'xxh128']) as $algorithm) {
    foreach ([0, 5, 64, 137, 300] as $size) {
        $context = hash_init($algorithm);
        hash_update($context, str_repeat('a', $size));
        $copy = unserialize(serialize($context));
        hash_update($copy, 'end');
        if (hash_final($copy) !== hash($algorithm, str_repeat('a', $size) . 'end')) echo "$algorithm differs\n";
    }
}
echo json_encode(hash_init('sha1')->__serialize()[2][4]), "\n";
$saved = hash_init('sha3-256')->__serialize();
$saved[2][1] = 9999;
try {
    unserialize('O:11:"HashContext"' . substr(serialize($saved), 1));
} catch (Exception $e) {
    echo $e->getMessage(), "\n";
}
--EXPECT--
-1009589776
Incomplete or ill-formed serialization data ("sha3-256" code -2000)
