--TEST--
array_replace_recursive changes none of its arguments, although the result shares their unchanged parts
--FILE--
<?php
function layer(string $unit): array { return ['size' => ['unit' => $unit, 'steps' => [1, 2]], 'zero' => 0.0]; }
[$base, $shared] = [layer('px'), ['unit' => 'pt']];

$same = array_replace_recursive($base, $base, layer('px'));
$same['size']['steps'][] = 3;
$changed = array_replace_recursive($base, layer('em'), ['size' => ['steps' => [2 => 4]], 'zero' => -0.0]);
$detached = array_replace_recursive(['size' => &$shared], ['size' => ['unit' => 'pt']]);
$shared['unit'] = 'cm';
foreach ([$base, $same, $changed, $detached] as $array) echo json_encode($array, JSON_PRESERVE_ZERO_FRACTION), "\n";
--EXPECT--
{"size":{"unit":"px","steps":[1,2]},"zero":0.0}
{"size":{"unit":"px","steps":[1,2,3]},"zero":0.0}
{"size":{"unit":"em","steps":[1,2,4]},"zero":-0.0}
{"size":{"unit":"pt"}}
