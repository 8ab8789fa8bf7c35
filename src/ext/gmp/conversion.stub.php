<?php

const GMP_VERSION = UNKNOWN;
const GMP_MSW_FIRST = 1;
const GMP_LSW_FIRST = 2;
const GMP_LITTLE_ENDIAN = 4;
const GMP_BIG_ENDIAN = 8;
const GMP_NATIVE_ENDIAN = 16;

function gmp_init(string|int $num, int $base = 0): GMP {}
function gmp_import(string $data, int $word_size = 1, int $flags = GMP_MSW_FIRST | GMP_NATIVE_ENDIAN): GMP {}
function gmp_export(GMP|string|int $num, int $word_size = 1, int $flags = GMP_MSW_FIRST | GMP_NATIVE_ENDIAN): string {}
function gmp_intval(GMP|string|int $num): int {}
function gmp_strval(GMP|string|int $num, int $base = 10): string {}

#[Native('GmpObject')]
final class GMP
{
    public function __construct(string|int $num = 0, int $base = 0) {}
    public function __serialize(): array {}
    public function __unserialize(array $data): void {}
}
