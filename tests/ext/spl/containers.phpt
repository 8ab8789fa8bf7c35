--TEST--
SPL's containers give their elements in the right order
--FILE--
<?php
$stack = new SplStack();
$heap = new SplMinHeap();
$queue = new SplPriorityQueue();
foreach ([3, 1, 2] as $number) {
    $stack[] = $number;
    $heap->insert($number);
    $queue->insert("job $number", $number);
}
$object = new ArrayObject(['b' => [], 'a' => 1]);
$object['b'][] = 2;
$object->ksort();
echo json_encode(array_map('iterator_to_array', [$stack, $heap, $queue, $object, SplFixedArray::fromArray([2 => 1])])), "\n";
$storage = new SplObjectStorage();
$storage[$heap] = 'info';
echo json_encode([count($storage), $storage[$heap], isset($storage[$queue])]), "\n";
--EXPECT--
[{"2":2,"1":1,"0":3},{"2":1,"1":2,"0":3},{"2":"job 3","1":"job 2","0":"job 1"},{"a":1,"b":[2]},[null,null,1]]
[1,"info",false]
