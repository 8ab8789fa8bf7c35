<?php
// Events applied to accounts: interfaces, immutable money, listeners and totals by key.

final class Money
{
    public function __construct(public readonly int $cents, public readonly string $currency) {}

    public function plus(self $other): self
    {
        if ($other->currency !== $this->currency) {
            throw new DomainException('Currencies differ');
        }
        return new self($this->cents + $other->cents, $this->currency);
    }

    public function times(float $factor): self
    {
        return new self((int) round($this->cents * $factor), $this->currency);
    }
}

interface Event
{
    public function applyTo(Money $balance): Money;
}

final class Deposit implements Event
{
    public function __construct(private Money $amount) {}

    public function applyTo(Money $balance): Money
    {
        return $balance->plus($this->amount);
    }
}

final class Withdrawal implements Event
{
    public function __construct(private Money $amount) {}

    public function applyTo(Money $balance): Money
    {
        return $balance->cents < $this->amount->cents ? $balance : $balance->plus($this->amount->times(-1));
    }
}

final class Interest implements Event
{
    public function applyTo(Money $balance): Money
    {
        return $balance->times(1.0001);
    }
}

final class Ledger
{
    /** @var array<string, Money> */
    public array $balances = [];

    /** @param list<Closure(Event, Money): void> $listeners */
    public function __construct(private array $listeners) {}

    public function record(string $account, Event $event): void
    {
        $balance = $this->balances[$account] = $event->applyTo($this->balances[$account] ?? new Money(0, 'EUR'));
        foreach ($this->listeners as $listener) {
            $listener($event, $balance);
        }
    }
}

$counts = [];
$highest = 0;
$ledger = new Ledger([
    function (Event $event) use (&$counts): void {
        $counts[$event::class] = ($counts[$event::class] ?? 0) + 1;
    },
    function (Event $event, Money $balance) use (&$highest): void {
        $highest = max($highest, $balance->cents);
    },
]);
for ($i = 0, $seed = 1; $i < 1500000; $i++) {
    $seed = $seed * 48271 % 2147483647;
    $amount = new Money($seed % 10000, 'EUR');
    $ledger->record('account-' . $seed % 997, match ($seed % 5) {
        0, 1 => new Deposit($amount),
        2, 3 => new Withdrawal($amount),
        4 => new Interest(),
    });
}
echo json_encode($counts), " $highest\n";
