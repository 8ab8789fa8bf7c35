<?php
// Simulates the tills of a shop, event by event.

declare(strict_types=1);

interface Event
{
    public function happen(Shop $shop): void;
}

final class Customer
{
    public function __construct(public readonly int $arrived, public readonly int $items) {}
}

final class Till
{
    /** @var list<Customer> */
    public array $line = [];

    public function backlog(): int
    {
        $items = 0;
        foreach ($this->line as $customer) {
            $items += $customer->items;
        }
        return $items;
    }

    public function serveNext(Shop $shop): void
    {
        $shop->schedule(20 + 3 * $this->line[0]->items, new Departure($this));
    }
}

final class Arrival implements Event
{
    public function happen(Shop $shop): void
    {
        $till = $shop->shortestLine();
        $till->line[] = new Customer($shop->now, mt_rand(1, 30));
        if (count($till->line) === 1) {
            $till->serveNext($shop);
        }
        $shop->schedule(mt_rand(1, 22), $this);
    }
}

final class Departure implements Event
{
    public function __construct(private Till $till) {}

    public function happen(Shop $shop): void
    {
        $minutes = intdiv($shop->now - array_shift($this->till->line)->arrived, 60);
        $shop->waits[$minutes] = ($shop->waits[$minutes] ?? 0) + 1;
        if ($this->till->line) {
            $this->till->serveNext($shop);
        }
    }
}

final class Shop
{
    public int $now = 0;
    /** @var array<int, int> */
    public array $waits = [];
    /** @var array<int, list<Event>> */
    private array $agenda = [];

    /** @param list<Till> $tills */
    public function __construct(private array $tills) {}

    public function schedule(int $delay, Event $event): void
    {
        $this->agenda[$this->now + $delay][] = $event;
    }

    public function shortestLine(): Till
    {
        $best = $this->tills[0];
        foreach ($this->tills as $till) {
            $best = $till->backlog() < $best->backlog() ? $till : $best;
        }
        return $best;
    }

    public function runUntil(int $end): void
    {
        for (; $this->now < $end; $this->now++) {
            foreach ($this->agenda[$this->now] ?? [] as $event) {
                $event->happen($this);
            }
            unset($this->agenda[$this->now]);
        }
    }
}

mt_srand(4);
$shop = new Shop(array_map(fn (): Till => new Till(), range(1, 6)));
$shop->schedule(0, new Arrival());
$shop->runUntil(4000000);
ksort($shop->waits);
echo json_encode($shop->waits), "\n";
