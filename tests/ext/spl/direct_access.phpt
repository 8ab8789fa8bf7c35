--TEST--
Containers answer brackets and foreach as their methods do
--FILE--
<?php
foreach ([new SplQueue(), new SplStack()] as $list) {
    $list[] = 'a';
    $list[] = null;
    $list[] = 'c';
    $list[0] = 'first';
    echo json_encode([$list[0], $list[2], isset($list[1]), isset($list[3]), empty($list[1]), [...$list]]), "\n";
    try {
        $list[3];
    } catch (OutOfRangeException $e) {
        echo $e->getMessage(), "\n";
    }
}

$heap = new SplMinHeap();
foreach ([5, 1, 4, 1, 3] as $number) $heap->insert($number);
foreach ($heap as $key => $number) echo "$key:$number ";
echo count($heap), "\n";

$storage = new SplObjectStorage();
[$a, $b] = [new stdClass(), new stdClass()];
$storage[$a] = null;
$storage[$b] = [1];
$copy = clone $storage;
$storage[$a] = 'set';
$storage[$b] = null;
$copy[$b] = [2];
foreach ([$storage, $copy] as $each) echo json_encode([$each[$a], $each[$b], count($each)]), "\n";
--EXPECT--
["first","c",true,false,true,["first",null,"c"]]
SplDoublyLinkedList::offsetGet(): Argument #1 ($index) is out of range
["first","a",true,false,true,["first",null,"a"]]
SplDoublyLinkedList::offsetGet(): Argument #1 ($index) is out of range
4:1 3:1 2:3 1:4 0:5 0
["set",null,2]
[null,[2],2]
