<?php

function openssl_pkey_new(?array $options = null): OpenSSLAsymmetricKey|false {}
function openssl_pkey_export_to_file(#[\SensitiveParameter] $key, string $output_filename, #[\SensitiveParameter] ?string $passphrase = null, ?array $options = null): bool {}
function openssl_pkey_export(#[\SensitiveParameter] $key, &$output, #[\SensitiveParameter] ?string $passphrase = null, ?array $options = null): bool {}
function openssl_pkey_get_public($public_key): OpenSSLAsymmetricKey|false {}
#[Alias('openssl_pkey_get_public')]
function openssl_get_publickey($public_key): OpenSSLAsymmetricKey|false {}
#[\Deprecated(since: '8.0', message: 'as OpenSSLAsymmetricKey objects are freed automatically')]
function openssl_pkey_free(OpenSSLAsymmetricKey $key): void {}
#[\Deprecated(since: '8.0', message: 'as OpenSSLAsymmetricKey objects are freed automatically')]
#[Alias('openssl_pkey_free')]
function openssl_free_key(OpenSSLAsymmetricKey $key): void {}
function openssl_pkey_get_private(#[\SensitiveParameter] $private_key, #[\SensitiveParameter] ?string $passphrase = null): OpenSSLAsymmetricKey|false {}
#[Alias('openssl_pkey_get_private')]
function openssl_get_privatekey(#[\SensitiveParameter] $private_key, #[\SensitiveParameter] ?string $passphrase = null): OpenSSLAsymmetricKey|false {}
function openssl_pkey_get_details(OpenSSLAsymmetricKey $key): array|false {}
function openssl_get_curve_names(): array|false {}

#[Native('KeyObject'), NotCloneable, NotSerializable, StrictProperties]
final class OpenSSLAsymmetricKey {
}
