<?php

#[Native('EntryInfo')]
class PharFileInfo extends SplFileInfo
{
    public function __construct(string $filename) {}
    public function __destruct() {}
    #[Tentative] public function chmod(int $perms): void {}
    #[Tentative] public function compress(int $compression): true {}
    #[Tentative] public function decompress(): true {}
    #[Tentative] public function delMetadata(): true {}
    #[Tentative] public function getCompressedSize(): int {}
    #[Tentative] public function getCRC32(): int {}
    #[Tentative] public function getContent(): string {}
    #[Tentative] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Tentative] public function getPharFlags(): int {}
    #[Tentative] public function hasMetadata(): bool {}
    #[Tentative] public function isCompressed(?int $compression = null): bool {}
    #[Tentative] public function isCRCChecked(): bool {}
    #[Tentative] public function setMetadata(mixed $metadata): void {}
}
