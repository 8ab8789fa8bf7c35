<?php

#[Native('IntervalObject')]
class DateInterval
{
    public function __construct(string $duration) {}
    #[Tentative] public static function createFromDateString(string $datetime): DateInterval {}
    #[Tentative] public function format(string $format): string {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DateInterval {}
}

function date_interval_create_from_date_string(string $datetime): DateInterval|false {}
function date_interval_format(DateInterval $object, string $format): string {}
