<?php

#[Native('ZoneObject')]
class DateTimeZone
{
    public const int AFRICA = 1;
    public const int AMERICA = 2;
    public const int ANTARCTICA = 4;
    public const int ARCTIC = 8;
    public const int ASIA = 16;
    public const int ATLANTIC = 32;
    public const int AUSTRALIA = 64;
    public const int EUROPE = 128;
    public const int INDIAN = 256;
    public const int PACIFIC = 512;
    public const int UTC = 1024;
    public const int ALL = 2047;
    public const int ALL_WITH_BC = 4095;
    public const int PER_COUNTRY = 4096;
    public function __construct(string $timezone) {}
    #[Tentative] public function getName(): string {}
    #[Tentative] public function getOffset(DateTimeInterface $datetime): int {}
    #[Tentative] public function getTransitions(int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
    #[Tentative] public function getLocation(): array|false {}
    #[Alias('timezone_abbreviations_list'), Tentative] public static function listAbbreviations(): array {}
    #[Alias('timezone_identifiers_list'), Tentative] public static function listIdentifiers(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
    #[Deprecated(since: '8.5', message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
    #[Tentative] public function __wakeup(): void {}
    #[Tentative] public static function __set_state(array $array): DateTimeZone {}
}

function timezone_open(string $timezone): DateTimeZone|false {}
function timezone_name_get(DateTimeZone $object): string {}
function timezone_offset_get(DateTimeZone $object, DateTimeInterface $datetime): int {}
function timezone_transitions_get(DateTimeZone $object, int $timestampBegin = PHP_INT_MIN, int $timestampEnd = 2147483647): array|false {}
function timezone_location_get(DateTimeZone $object): array|false {}
function timezone_name_from_abbr(string $abbr, int $utcOffset = -1, int $isDST = -1): string|false {}
function timezone_identifiers_list(int $timezoneGroup = DateTimeZone::ALL, ?string $countryCode = null): array {}
function timezone_abbreviations_list(): array {}
function timezone_version_get(): string {}
