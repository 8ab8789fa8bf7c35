<?php
// Any bytes give a value, false or an exception, and the value can be dumped, written and read again.

enum E
{
    case A;
}

class Typed
{
    public int $i = 0;
    public ?Typed $o = null;
    public $p;
    protected array $a = [];
    private readonly float|string $r;
    public int $virtual { get => $this->i; }
}

class Magic
{
    public array $data = [];

    public function __serialize(): array { return $this->data; }
    public function __unserialize(array $data): void { $this->data = $data; }
}

#[AllowDynamicProperties]
class Woken
{
    public $p;

    public function __wakeup(): void { $this->p = null; }
    public function __destruct() { $this->p = 1; }
}

class Nested implements Serializable
{
    public $p;

    public function serialize(): string { return 'N;'; }
    public function unserialize(string $data): void { $this->p = unserialize($data); }
}

// Classes that open files are left out.
const CLASSES = [
    'Typed', 'Magic', 'Woken', 'Nested', 'stdClass', 'Exception', 'ArrayObject', 'ArrayIterator', 'SplObjectStorage',
    'SplDoublyLinkedList', 'SplFixedArray', 'SplMinHeap', 'SplPriorityQueue', 'DateTime', 'DateTimeZone',
    'DateInterval', 'DatePeriod', 'HashContext', 'Random\Engine\Xoshiro256StarStar', 'Random\Randomizer',
];

return function (string $input): void {
    foreach ([CLASSES, false] as $allowed) {
        try {
            $value = unserialize($input, ['allowed_classes' => $allowed]);
            unserialize(serialize($value), ['allowed_classes' => $allowed]);
        } catch (Throwable) {
        }
    }
    unset($value);
    gc_collect_cycles();
};
