--TEST--
A password matches its own hash only
--FILE--
<?php
foreach (password_algos() as $algo) {
    $hash = password_hash('secret', $algo, ['cost' => 4, 'memory_cost' => 64]);
    echo json_encode([password_verify('secret', $hash), password_verify('other', $hash), password_needs_rehash($hash, $algo), password_get_info($hash)]), "\n";
}
echo crypt('secret', '$1$salt$'), ' ', crypt('secret', '!'), "\n";
--EXPECT--
[true,false,true,{"algo":"2y","algoName":"bcrypt","options":{"cost":4}}]
[true,false,true,{"algo":"argon2i","algoName":"argon2i","options":{"memory_cost":64,"time_cost":4,"threads":1}}]
[true,false,true,{"algo":"argon2id","algoName":"argon2id","options":{"memory_cost":64,"time_cost":4,"threads":1}}]
$1$salt$ez2vlPGdaLYkJam5pWs/Y1 *0
