<?php

function exec(string $command, &$output = null, &$result_code = null): string|false {}
function system(string $command, &$result_code = null): string|false {}
function passthru(string $command, &$result_code = null): ?false {}
function shell_exec(string $command): string|false|null {}
function popen(string $command, string $mode) {}
function pclose($handle): int {}
function escapeshellarg(string $arg): string {}
function escapeshellcmd(string $command): string {}
