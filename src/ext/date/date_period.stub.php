<?php

#[Native('PeriodObject')]
class DatePeriod implements IteratorAggregate
{
    public const int EXCLUDE_START_DATE = 1;
    public const int INCLUDE_END_DATE = 2;
    public static function createFromISO8601String(string $specification, int $options = 0): static {}
    public function __construct($start, $interval = UNKNOWN, $end = UNKNOWN, $options = UNKNOWN) {}
    #[Tentative] public function getStartDate(): DateTimeInterface {}
    #[Tentative] public function getEndDate(): ?DateTimeInterface {}
    #[Tentative] public function getDateInterval(): DateInterval {}
    #[Tentative] public function getRecurrences(): ?int {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DatePeriod {}
    public function getIterator(): Iterator {}
}
