--TEST--
Natural order, versions, distances and phonetic keys
--FILE--
<?php
echo json_encode([strnatcmp('img12', 'img2'), strnatcasecmp('A01', 'a1'), version_compare('1.0rc1', '1.0'), version_compare('1.0.0', '1.0pl1', '<')]), "\n";
echo json_encode([levenshtein('kitten', 'sitting'), levenshtein('ab', 'ba', 2, 3, 4), similar_text('World', 'Word'), soundex('Tymczak'), metaphone('Knight')]), "\n";
--EXPECT--
[1,-1,-1,true]
[3,6,4,"T522","NFT"]
