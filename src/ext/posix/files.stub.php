<?php

const POSIX_F_OK = 0;
const POSIX_X_OK = 1;
const POSIX_W_OK = 2;
const POSIX_R_OK = 4;
const POSIX_S_IFREG = 32768;
const POSIX_S_IFCHR = 8192;
const POSIX_S_IFBLK = 24576;
const POSIX_S_IFIFO = 4096;
const POSIX_S_IFSOCK = 49152;
const POSIX_PC_LINK_MAX = 0;
const POSIX_PC_MAX_CANON = 1;
const POSIX_PC_MAX_INPUT = 2;
const POSIX_PC_NAME_MAX = 3;
const POSIX_PC_PATH_MAX = 4;
const POSIX_PC_PIPE_BUF = 5;
const POSIX_PC_CHOWN_RESTRICTED = 6;
const POSIX_PC_NO_TRUNC = 7;
const POSIX_PC_ALLOC_SIZE_MIN = 18;
const POSIX_PC_SYMLINK_MAX = 19;

function posix_ctermid(): string|false {}
function posix_ttyname($file_descriptor): string|false {}
function posix_isatty($file_descriptor): bool {}
function posix_getcwd(): string|false {}
function posix_mkfifo(string $filename, int $permissions): bool {}
function posix_mknod(string $filename, int $flags, int $major = 0, int $minor = 0): bool {}
function posix_access(string $filename, int $flags = 0): bool {}
function posix_eaccess(string $filename, int $flags = 0): bool {}
function posix_pathconf(string $path, int $name): int|false {}
function posix_fpathconf($file_descriptor, int $name): int|false {}
