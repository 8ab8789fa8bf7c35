<?php
// Matches limit orders by price and time, and tells listeners of each trade.

declare(strict_types=1);

enum Side: int
{
    case Buy = 1;
    case Sell = -1;

    public function other(): self { return $this === self::Buy ? self::Sell : self::Buy; }
}

final class Order
{
    public function __construct(public readonly string $owner, public readonly Side $side, public readonly int $price, public int $size) {}
}

final class Book
{
    /** @var array<int, array<int, list<Order>>> */
    private array $levels = [1 => [], -1 => []];
    /** @var list<Closure> */
    public array $listeners = [];

    public function place(Order $order): void
    {
        $opposite = $order->side->other()->value;
        while ($order->size > 0 && $this->levels[$opposite]) {
            $prices = array_keys($this->levels[$opposite]);
            $best = $order->side === Side::Buy ? min($prices) : max($prices);
            if (($order->price - $best) * $order->side->value < 0) {
                break;
            }
            $resting = $this->levels[$opposite][$best][0];
            $size = min($order->size, $resting->size);
            $order->size -= $size;
            $resting->size -= $size;
            foreach ($this->listeners as $listener) {
                $listener(['taker' => $order, 'maker' => $resting, 'price' => $best, 'size' => $size]);
            }
            $resting->size === 0 && array_shift($this->levels[$opposite][$best]);
            if (!$this->levels[$opposite][$best]) {
                unset($this->levels[$opposite][$best]);
            }
        }
        if ($order->size > 0) {
            $this->levels[$order->side->value][$order->price][] = $order;
        }
    }
}

[$book, $positions, $turnover] = [new Book(), [], 0];
$book->listeners[] = function (array $trade) use (&$positions): void {
    foreach ([$trade['taker'], $trade['maker']] as $order) {
        $positions[$order->owner] = ($positions[$order->owner] ?? 0) + $order->side->value * $trade['size'];
    }
};
$book->listeners[] = function (array $trade) use (&$turnover): void { $turnover += $trade['price'] * $trade['size']; };
for ($state = 3, $count = 0; $count < 600000; $count++) {
    $state = $state * 48271 % 2147483647;
    $book->place(new Order('trader' . $state % 50, Side::from($state & 64 ? 1 : -1), 1000 + ($state >> 8) % 16, 1 + ($state >> 14) % 90));
}
ksort($positions);
echo $turnover, ' ', crc32(json_encode($positions)), "\n";
