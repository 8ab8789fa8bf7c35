<?php

class PharException extends Exception {}

#[Native('PharObject')]
class Phar extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public const int BZ2 = 8192;
    public const int GZ = 4096;
    public const int NONE = 0;
    public const int PHAR = 1;
    public const int TAR = 2;
    public const int ZIP = 3;
    public const int COMPRESSED = 61440;
    public const int PHP = 0;
    public const int PHPS = 1;
    public const int MD5 = 1;
    public const int OPENSSL = 16;
    public const int OPENSSL_SHA256 = 17;
    public const int OPENSSL_SHA512 = 18;
    public const int SHA1 = 2;
    public const int SHA256 = 3;
    public const int SHA512 = 4;
    public function __construct(string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, ?string $alias = null) {}
    public function __destruct() {}
    #[Tentative] public function addEmptyDir(string $directory): void {}
    #[Tentative] public function addFile(string $filename, ?string $localName = null): void {}
    #[Tentative] public function addFromString(string $localName, string $contents): void {}
    #[Tentative] public function buildFromDirectory(string $directory, string $pattern = ""): array {}
    #[Tentative] public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Tentative] public function compressFiles(int $compression): void {}
    #[Tentative] public function decompressFiles(): true {}
    #[Tentative] public function compress(int $compression, ?string $extension = null): ?Phar {}
    #[Tentative] public function decompress(?string $extension = null): ?Phar {}
    #[Tentative] public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Tentative] public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Tentative] public function copy(string $from, string $to): true {}
    #[Tentative] public function count(int $mode = COUNT_NORMAL): int {}
    #[Tentative] public function delete(string $localName): true {}
    #[Tentative] public function delMetadata(): true {}
    #[Tentative] public function extractTo(string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Tentative] public function getAlias(): ?string {}
    #[Tentative] public function getPath(): string {}
    #[Tentative] public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Tentative] public function getModified(): bool {}
    #[Tentative] public function getSignature(): array|false {}
    #[Tentative] public function getStub(): string {}
    #[Tentative] public function getVersion(): string {}
    #[Tentative] public function hasMetadata(): bool {}
    #[Tentative] public function isBuffering(): bool {}
    #[Tentative] public function isCompressed(): int|false {}
    #[Tentative] public function isFileFormat(int $format): bool {}
    #[Tentative] public function isWritable(): bool {}
    #[Tentative] public function offsetExists($localName): bool {}
    #[Tentative] public function offsetGet($localName): SplFileInfo {}
    #[Tentative] public function offsetSet($localName, $value): void {}
    #[Tentative] public function offsetUnset($localName): void {}
    #[Tentative] public function setAlias(string $alias): true {}
    #[Tentative] public function setDefaultStub(?string $index = null, ?string $webIndex = null): true {}
    #[Tentative] public function setMetadata(mixed $metadata): void {}
    #[Tentative] public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Tentative] public function setStub($stub, int $length = UNKNOWN): true {}
    #[Tentative] public function startBuffering(): void {}
    #[Tentative] public function stopBuffering(): void {}
    final public static function apiVersion(): string {}
    final public static function canCompress(int $compression = 0): bool {}
    final public static function canWrite(): bool {}
    final public static function createDefaultStub(?string $index = null, ?string $webIndex = null): string {}
    final public static function getSupportedCompression(): array {}
    final public static function getSupportedSignatures(): array {}
    final public static function interceptFileFuncs(): void {}
    final public static function isValidPharFilename(string $filename, bool $executable = true): bool {}
    final public static function loadPhar(string $filename, ?string $alias = null): bool {}
    final public static function mapPhar(?string $alias = null, int $offset = 0): bool {}
    final public static function running(bool $returnPhar = true): string {}
    final public static function mount(string $pharPath, string $externalPath): void {}
    final public static function mungServer(array $variables): void {}
    final public static function unlinkArchive(string $filename): true {}
    final public static function webPhar(?string $alias = null, ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}

#[Native('PharObject')]
class PharData extends RecursiveDirectoryIterator implements Countable, ArrayAccess
{
    public function __construct(string $filename, int $flags = FilesystemIterator::SKIP_DOTS | FilesystemIterator::UNIX_PATHS, ?string $alias = null, int $format = 0) {}
    #[Alias('Phar::__destruct')]
    public function __destruct() {}
    #[Tentative, Alias('Phar::addEmptyDir')]
    public function addEmptyDir(string $directory): void {}
    #[Tentative, Alias('Phar::addFile')]
    public function addFile(string $filename, ?string $localName = null): void {}
    #[Tentative, Alias('Phar::addFromString')]
    public function addFromString(string $localName, string $contents): void {}
    #[Tentative, Alias('Phar::buildFromDirectory')]
    public function buildFromDirectory(string $directory, string $pattern = ""): array {}
    #[Tentative, Alias('Phar::buildFromIterator')]
    public function buildFromIterator(Traversable $iterator, ?string $baseDirectory = null): array {}
    #[Tentative, Alias('Phar::compressFiles')]
    public function compressFiles(int $compression): void {}
    #[Tentative, Alias('Phar::decompressFiles')]
    public function decompressFiles(): true {}
    #[Tentative, Alias('Phar::compress')]
    public function compress(int $compression, ?string $extension = null): ?PharData {}
    #[Tentative, Alias('Phar::decompress')]
    public function decompress(?string $extension = null): ?PharData {}
    #[Tentative, Alias('Phar::convertToExecutable')]
    public function convertToExecutable(?int $format = null, ?int $compression = null, ?string $extension = null): ?Phar {}
    #[Tentative, Alias('Phar::convertToData')]
    public function convertToData(?int $format = null, ?int $compression = null, ?string $extension = null): ?PharData {}
    #[Tentative, Alias('Phar::copy')]
    public function copy(string $from, string $to): true {}
    #[Tentative, Alias('Phar::count')]
    public function count(int $mode = COUNT_NORMAL): int {}
    #[Tentative, Alias('Phar::delete')]
    public function delete(string $localName): true {}
    #[Tentative, Alias('Phar::delMetadata')]
    public function delMetadata(): true {}
    #[Tentative, Alias('Phar::extractTo')]
    public function extractTo(string $directory, array|string|null $files = null, bool $overwrite = false): bool {}
    #[Tentative, Alias('Phar::getAlias')]
    public function getAlias(): ?string {}
    #[Tentative, Alias('Phar::getPath')]
    public function getPath(): string {}
    #[Tentative, Alias('Phar::getMetadata')]
    public function getMetadata(array $unserializeOptions = []): mixed {}
    #[Tentative, Alias('Phar::getModified')]
    public function getModified(): bool {}
    #[Tentative, Alias('Phar::getSignature')]
    public function getSignature(): array|false {}
    #[Tentative, Alias('Phar::getStub')]
    public function getStub(): string {}
    #[Tentative, Alias('Phar::getVersion')]
    public function getVersion(): string {}
    #[Tentative, Alias('Phar::hasMetadata')]
    public function hasMetadata(): bool {}
    #[Tentative, Alias('Phar::isBuffering')]
    public function isBuffering(): bool {}
    #[Tentative, Alias('Phar::isCompressed')]
    public function isCompressed(): int|false {}
    #[Tentative, Alias('Phar::isFileFormat')]
    public function isFileFormat(int $format): bool {}
    #[Tentative, Alias('Phar::isWritable')]
    public function isWritable(): bool {}
    #[Tentative, Alias('Phar::offsetExists')]
    public function offsetExists($localName): bool {}
    #[Tentative, Alias('Phar::offsetGet')]
    public function offsetGet($localName): SplFileInfo {}
    #[Tentative, Alias('Phar::offsetSet')]
    public function offsetSet($localName, $value): void {}
    #[Tentative, Alias('Phar::offsetUnset')]
    public function offsetUnset($localName): void {}
    #[Tentative] public function setAlias(string $alias): bool {}
    #[Tentative] public function setDefaultStub(?string $index = null, ?string $webIndex = null): bool {}
    #[Tentative, Alias('Phar::setMetadata')]
    public function setMetadata(mixed $metadata): void {}
    #[Tentative, Alias('Phar::setSignatureAlgorithm')]
    public function setSignatureAlgorithm(int $algo, ?string $privateKey = null): void {}
    #[Alias('Phar::setStub')]
    public function setStub($stub, int $length = UNKNOWN): true {}
    #[Tentative, Alias('Phar::startBuffering')]
    public function startBuffering(): void {}
    #[Tentative, Alias('Phar::stopBuffering')]
    public function stopBuffering(): void {}
    #[Alias('Phar::apiVersion')]
    final public static function apiVersion(): string {}
    #[Alias('Phar::canCompress')]
    final public static function canCompress(int $compression = 0): bool {}
    #[Alias('Phar::canWrite')]
    final public static function canWrite(): bool {}
    #[Alias('Phar::createDefaultStub')]
    final public static function createDefaultStub(?string $index = null, ?string $webIndex = null): string {}
    #[Alias('Phar::getSupportedCompression')]
    final public static function getSupportedCompression(): array {}
    #[Alias('Phar::getSupportedSignatures')]
    final public static function getSupportedSignatures(): array {}
    #[Alias('Phar::interceptFileFuncs')]
    final public static function interceptFileFuncs(): void {}
    #[Alias('Phar::isValidPharFilename')]
    final public static function isValidPharFilename(string $filename, bool $executable = true): bool {}
    #[Alias('Phar::loadPhar')]
    final public static function loadPhar(string $filename, ?string $alias = null): bool {}
    #[Alias('Phar::mapPhar')]
    final public static function mapPhar(?string $alias = null, int $offset = 0): bool {}
    #[Alias('Phar::running')]
    final public static function running(bool $returnPhar = true): string {}
    #[Alias('Phar::mount')]
    final public static function mount(string $pharPath, string $externalPath): void {}
    #[Alias('Phar::mungServer')]
    final public static function mungServer(array $variables): void {}
    #[Alias('Phar::unlinkArchive')]
    final public static function unlinkArchive(string $filename): true {}
    #[Alias('Phar::webPhar')]
    final public static function webPhar(?string $alias = null, ?string $index = null, ?string $fileNotFoundScript = null, array $mimeTypes = [], ?callable $rewrite = null): void {}
}
