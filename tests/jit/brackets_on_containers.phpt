--TEST--
Brackets on SPL's containers keep their meaning in compiled code
--INI--
tusk.jit=eager
--FILE--
<?php
class Loud {
    function __construct(public int $id) {}
    function __destruct() { echo "~$this->id "; }
}
class Doubling extends ArrayObject {
    function offsetGet($key): mixed { return 2 * parent::offsetGet($key); }
}
class Holder {
    function __construct(public $items) {}
    function keep(int $i) { $this->items[$this] = $i; return $this->items[$this]; }
}
function cycle($container, $key, $value) {
    $container[$key] = $value;
    return [$container[$key], $container[$key] ?? 'none', isset($container[$key])];
}
function replace(SplFixedArray $slots) {
    for ($i = 0; $i < 8; $i++) { $slots[0] = new Loud($i); echo "$i "; }
}
function drain(ArrayObject $items) {
    for ($i = 0; $i < 8; $i++) $items[$i] = new Loud($i);
    for ($i = 0; $i < 8; $i++) { unset($items[$i]); echo count($items), ' '; }
}
function total($items) {
    for ($i = $sum = 0; $i < 8; $i++) $sum += $items[$i];
    return $sum;
}
function through(ArrayObject $view, stdClass $object) {
    for ($i = $sum = 0; $i < 8; $i++) { $sum += $object->n; $view['n'] = $i; $sum += $object->n; }
    return $sum;
}
function copy_on_write(array $array) {
    for ($i = 0; $i < 8; $i++) {
        $items = new SplFixedArray(1);
        $array[0] = $i;
        $items[0] = $array;
        $array[0] = -1;
        echo $items[0][0];
    }
}

foreach ([1, 1, 1, 1, 1.5, null, 'text', [1]] as $value) echo json_encode(cycle(new ArrayObject(), 'k', $value));
echo "\n";
replace(new SplFixedArray(1));
drain(new ArrayObject());
echo "\n", total(new ArrayObject(range(1, 8))), ' ', @total(new ArrayObject([1])), ' ', total(new Doubling(range(1, 8))), "\n";
try {
    total(SplFixedArray::fromArray(range(1, 7)));
} catch (OutOfBoundsException $e) {
    echo $e->getMessage(), ' on line ', $e->getLine(), "\n";
}
$object = (object) ['n' => 0];
echo through(new ArrayObject(), $object), ' ', through(@new ArrayObject($object), $object), "\n";
copy_on_write([0]);
for ($i = 0; $i < 8; $i++) echo (new Holder(new SplObjectStorage()))->keep($i);
var_dump(gc_collect_cycles() > 0);
--EXPECT--
[1,1,true][1,1,true][1,1,true][1,1,true][1.5,1.5,true][null,"none",false]["text","text",true][[1],[1],true]
0 ~0 1 ~1 2 ~2 3 ~3 4 ~4 5 ~5 6 ~6 7 ~7 ~0 7 ~1 6 ~2 5 ~3 4 ~4 3 ~5 2 ~6 1 ~7 0 
36 1 72
Index invalid or out of range on line 25
0 49
0123456701234567bool(true)
