<?php

class Locale
{
    public const int ACTUAL_LOCALE = 0;
    public const int VALID_LOCALE = 1;
    public const null DEFAULT_LOCALE = null;
    public const string LANG_TAG = 'language';
    public const string EXTLANG_TAG = 'extlang';
    public const string SCRIPT_TAG = 'script';
    public const string REGION_TAG = 'region';
    public const string VARIANT_TAG = 'variant';
    public const string GRANDFATHERED_LANG_TAG = 'grandfathered';
    public const string PRIVATE_TAG = 'private';

    #[Tentative]
    public static function getDefault(): string {}
    #[Tentative]
    public static function setDefault(string $locale): true {}
    #[Tentative]
    public static function getPrimaryLanguage(string $locale): ?string {}
    #[Tentative]
    public static function getScript(string $locale): ?string {}
    #[Tentative]
    public static function getRegion(string $locale): ?string {}
    #[Tentative]
    public static function getKeywords(string $locale): array|false|null {}
    #[Tentative]
    public static function getDisplayScript(string $locale, ?string $displayLocale = null): string|false {}
    #[Tentative]
    public static function getDisplayRegion(string $locale, ?string $displayLocale = null): string|false {}
    #[Tentative]
    public static function getDisplayName(string $locale, ?string $displayLocale = null): string|false {}
    #[Tentative]
    public static function getDisplayLanguage(string $locale, ?string $displayLocale = null): string|false {}
    #[Tentative]
    public static function getDisplayVariant(string $locale, ?string $displayLocale = null): string|false {}
    #[Tentative]
    public static function composeLocale(array $subtags): string|false {}
    #[Tentative]
    public static function parseLocale(string $locale): ?array {}
    #[Tentative]
    public static function getAllVariants(string $locale): ?array {}
    #[Tentative]
    public static function filterMatches(string $languageTag, string $locale, bool $canonicalize = false): ?bool {}
    #[Tentative]
    public static function lookup(
        array $languageTag,
        string $locale,
        bool $canonicalize = false,
        ?string $defaultLocale = null,
    ): ?string {}
    #[Tentative]
    public static function canonicalize(string $locale): ?string {}
    #[Tentative]
    public static function acceptFromHttp(string $header): string|false {}
    public static function isRightToLeft(string $locale): bool {}
    public static function addLikelySubtags(string $locale): string|false {}
    public static function minimizeSubtags(string $locale): string|false {}
}

#[Alias('Locale::getDefault')]
function locale_get_default(): string {}
#[Alias('Locale::setDefault')]
function locale_set_default(string $locale): true {}
#[Alias('Locale::getPrimaryLanguage')]
function locale_get_primary_language(string $locale): ?string {}
#[Alias('Locale::getScript')]
function locale_get_script(string $locale): ?string {}
#[Alias('Locale::getRegion')]
function locale_get_region(string $locale): ?string {}
#[Alias('Locale::getKeywords')]
function locale_get_keywords(string $locale): array|false|null {}
#[Alias('Locale::getDisplayScript')]
function locale_get_display_script(string $locale, ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayRegion')]
function locale_get_display_region(string $locale, ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayName')]
function locale_get_display_name(string $locale, ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayLanguage')]
function locale_get_display_language(string $locale, ?string $displayLocale = null): string|false {}
#[Alias('Locale::getDisplayVariant')]
function locale_get_display_variant(string $locale, ?string $displayLocale = null): string|false {}
#[Alias('Locale::composeLocale')]
function locale_compose(array $subtags): string|false {}
#[Alias('Locale::parseLocale')]
function locale_parse(string $locale): ?array {}
#[Alias('Locale::getAllVariants')]
function locale_get_all_variants(string $locale): ?array {}
#[Alias('Locale::filterMatches')]
function locale_filter_matches(string $languageTag, string $locale, bool $canonicalize = false): ?bool {}
#[Alias('Locale::canonicalize')]
function locale_canonicalize(string $locale): ?string {}
#[Alias('Locale::lookup')]
function locale_lookup(
    array $languageTag,
    string $locale,
    bool $canonicalize = false,
    ?string $defaultLocale = null,
): ?string {}
#[Alias('Locale::acceptFromHttp')]
function locale_accept_from_http(string $header): string|false {}
#[Alias('Locale::isRightToLeft')]
function locale_is_right_to_left(string $locale): bool {}
#[Alias('Locale::addLikelySubtags')]
function locale_add_likely_subtags(string $locale): string|false {}
#[Alias('Locale::minimizeSubtags')]
function locale_minimize_subtags(string $locale): string|false {}
