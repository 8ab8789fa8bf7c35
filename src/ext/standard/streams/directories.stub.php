<?php

const SCANDIR_SORT_ASCENDING = 0;
const SCANDIR_SORT_DESCENDING = 1;
const SCANDIR_SORT_NONE = 2;

function opendir(string $directory, $context = null) {}
function dir(string $directory, $context = null): Directory|false {}
function readdir($dir_handle = null): string|false {}
function rewinddir($dir_handle = null): void {}
function closedir($dir_handle = null): void {}
function scandir(string $directory, int $sorting_order = SCANDIR_SORT_ASCENDING, $context = null): array|false {}
function mkdir(string $directory, int $permissions = 0777, bool $recursive = false, $context = null): bool {}
function rmdir(string $directory, $context = null): bool {}
function getcwd(): string|false {}
function chdir(string $directory): bool {}
function chroot(string $directory): bool {}

#[Native('DirectoryObject'), NotSerializable, NotCloneable, StrictProperties]
final class Directory
{
    public readonly string $path;
    public readonly mixed $handle;

    public function close(): void {}
    public function rewind(): void {}
    public function read(): string|false {}
}
