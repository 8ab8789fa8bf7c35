<?php
// Builds seeded random graphs of arrays and objects with references and cycles, and prints how each is serialized and
// what comes back. Every PHP must print the same:
//
//   cmp <(build/tusk tools/random-graphs.php 1 10000) <(php tools/random-graphs.php 1 10000)
//
// The arguments are the first seed and the number of graphs. The exit status is 1 if a graph did not survive.

namespace RandomGraphs;

use Random\Engine\Mt19937;
use Random\Randomizer;

enum Suit: string
{
    case Hearts = 'h';
    case Spades = 's';
}

#[\AllowDynamicProperties]
class Base
{
    public $open;
    protected $guarded = 'default';
    private $hidden;

    public function &place(int $choice): mixed
    {
        $name = ['open', 'guarded', 'hidden', 'extra', '7'][$choice % 5];
        return $this->$name;
    }
}

class Derived extends Base
{
    public int $unset;
    public ?float $ratio = 0.5;
    private mixed $hidden = [];

    public function &place(int $choice): mixed
    {
        if ($choice % 3 === 0) {
            return $this->hidden;
        }
        return parent::place($choice);
    }
}

class Sleeper extends Base
{
    public int $wakings = 0;

    public function __sleep(): array { return ['open', 'guarded']; }
    public function __wakeup(): void { $this->wakings++; }
}

class Packed extends Base
{
    public function __serialize(): array { return [&$this->open, 'guarded' => $this->guarded]; }

    public function __unserialize(array $data): void
    {
        $this->open = &$data[0];
        $this->guarded = $data['guarded'];
    }
}

final class Builder
{
    /** @var list<object> */
    private array $objects = [];
    /** @var list<mixed> references to the places that later ones may share */
    private array $places = [];
    private int $budget;

    public function __construct(private readonly Randomizer $random)
    {
        $this->budget = $random->getInt(1, 60);
    }

    public function fill(mixed &$place): void
    {
        if ($this->below(4) === 0) {
            $this->places[] = &$place;
        }
        $kind = $this->budget-- > 0 ? $this->below(10) : 0;
        match (true) {
            $kind < 3 => $place = $this->scalar(),
            $kind < 4 && $this->objects => $place = $this->pick($this->objects),
            $kind < 7 => $this->fillArray($place),
            default => $this->fillObject($place),
        };
    }

    private function below(int $limit): int { return $this->random->getInt(0, $limit - 1); }
    private function pick(array $choices): mixed { return $choices[$this->below(count($choices))]; }

    private function scalar(): mixed
    {
        return match ($this->below(8)) {
            0 => $this->pick([null, true, false, '', 0, -0.0, INF, PHP_INT_MIN, PHP_INT_MAX, 1e25]),
            1, 2 => $this->random->getInt(PHP_INT_MIN >> 3, PHP_INT_MAX) >> $this->below(64),
            3 => $this->below(100000) / 10 ** $this->below(9),
            4 => $this->random->nextFloat() * 10 ** ($this->below(60) - 30),
            5 => $this->pick(Suit::cases()),
            default => $this->random->getBytesFromString("ab\";:}{rR1\0\xff", 1 + $this->below(1 << $this->below(8))),
        };
    }

    private function fillArray(mixed &$place): void
    {
        $place = [];
        $isList = $this->below(2) === 0;
        for ($left = $this->below(5); $left > 0; $left--) {
            $key = $isList ? count($place) : $this->pick(['id', 'name', 'items', '', -1, 1, 300, 'k' . $this->below(99)]);
            if (array_key_exists($key, $place)) {
                continue;
            }
            if ($this->places && $this->below(5) === 0) {
                $place[$key] = &$this->places[$this->below(count($this->places))];
            } else {
                $this->fill($place[$key]);
            }
        }
    }

    private function fillObject(mixed &$place): void
    {
        $object = new ($this->pick([Base::class, Derived::class, Sleeper::class, Packed::class]))();
        $place = $this->objects[] = $object;
        foreach (array_slice($this->random->shuffleArray(range(0, 4)), $this->below(5)) as $choice) {
            if ($choice === 0 && $this->places && $this->below(2) === 0) {
                $object->open = &$this->places[$this->below(count($this->places))];
            } elseif ($object->place($choice) === null || $object->place($choice) === 'default') {
                $this->fill($object->place($choice));
            }
        }
    }
}

/** Prints one graph, and tells whether what was read back is written as the same bytes. */
function survives(int $seed): bool
{
    $root = [];
    $builder = new Builder(new Randomizer(new Mt19937($seed)));
    $builder->fill($root[0]);
    $builder->fill($root[1]);
    unset($builder);
    $text = serialize($root);
    $copy = unserialize($text);
    $again = serialize($copy);
    echo "$seed: $text\n$again\n", serialize(unserialize($text, ['allowed_classes' => false])), "\n";
    // The first trip drops references that nothing in the graph shares.
    return serialize(unserialize($again)) === $again;
}

error_reporting(E_ALL & ~E_DEPRECATED);
// When garbage goes decides which references still count as shared.
gc_disable();
if (realpath($argv[0]) === __FILE__) {
    $first = (int) ($argv[1] ?? 1);
    $seeds = range($first, $first + (int) ($argv[2] ?? 100) - 1);
    exit(array_filter($seeds, survives(...)) === $seeds ? 0 : 1);
}
