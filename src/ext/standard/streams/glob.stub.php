<?php

const GLOB_BRACE = 128;
const GLOB_ERR = 4;
const GLOB_MARK = 8;
const GLOB_NOCHECK = 16;
const GLOB_NOESCAPE = 4096;
const GLOB_NOSORT = 32;
const GLOB_ONLYDIR = 1073741824;
const GLOB_AVAILABLE_FLAGS = 1073746108;
const FNM_NOESCAPE = 2;
const FNM_PATHNAME = 1;
const FNM_PERIOD = 4;
const FNM_CASEFOLD = 16;

function glob(string $pattern, int $flags = 0): array|false {}
function fnmatch(string $pattern, string $filename, int $flags = 0): bool {}
