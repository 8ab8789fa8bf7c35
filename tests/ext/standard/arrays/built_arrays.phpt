--TEST--
Arrays that are built at once have the right keys and next index
--FILE--
<?php
function show(array $array): void {
    $array[] = 'next';
    echo json_encode($array), "\n";
}
$shared = 1;
$holes = [1, 2, 3, 4];
unset($holes[1]);
$map = ['a' => 1, 7 => 2, 'b' => &$shared];
show(array_flip(['x', '5', 'x', -3, 9]));
show(array_flip([0, 1, 'x']));
show(array_flip($holes));
show(array_combine(['k', 1.5, '8', 'k'], [1, 2, 3, 4]));
show(array_fill_keys([-5, 'a'], 0));
show(array_merge($map, $holes, ['c' => 3, 'a' => 4, 9 => 5]));
show(array_merge($holes, [], $holes));
show(array_merge(['a' => 1], []));
show(array_reverse($holes));
show(array_filter([0, 1, 0, 2, 0]));
show(array_filter(range(0, 99), fn ($n) => $n % 40 == 1));
$merged = array_merge($map, [0]);
$shared = 'changed';
show($merged);
arsort($map, SORT_STRING);
show($map);
--EXPECT--
{"x":2,"5":1,"-3":3,"9":4,"10":"next"}
{"0":0,"1":1,"x":2,"2":"next"}
{"1":0,"3":2,"4":3,"5":"next"}
{"k":4,"1.5":2,"8":3,"9":"next"}
{"-5":0,"a":0,"-4":"next"}
{"a":4,"0":2,"b":1,"1":1,"2":3,"3":4,"c":3,"4":5,"5":"next"}
[1,3,4,1,3,4,"next"]
{"a":1,"0":"next"}
[4,3,1,"next"]
{"1":1,"3":2,"4":"next"}
{"1":1,"41":41,"81":81,"82":"next"}
{"a":1,"0":2,"b":"changed","1":0,"2":"next"}
{"b":"changed","7":2,"a":1,"8":"next"}
