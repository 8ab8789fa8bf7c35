<?php
class Square extends Shape implements Countable
{
    public static int $made = 0;
    protected string $name = "</script>\"é\\n&lt;";
    private array $cache = [1, 2];
    public int $area { get => $this->side ** 2; }

    public function __construct(public readonly int $side = 1 + PHP_INT_SIZE) {}
    public function count(): int { return 4; }
}

class Shape
{
    public ?Shape $next = null;
    protected string $name = 'shape';
    private $cache;
}

class Imported extends Elsewhere {}

for ($i = 0; $i < 2; $i++) {
    try { echo new Square($i)->area; } catch (Error) { break; }
}
