<?php

function strtolower(string $string): string {}
function strtoupper(string $string): string {}
function ucfirst(string $string): string {}
function lcfirst(string $string): string {}
function ucwords(string $string, string $separators = " \t\r\n\f\v"): string {}
function strrev(string $string): string {}
function ord(string $character): int {}
function chr(int $codepoint): string {}
function str_increment(string $string): string {}
function str_decrement(string $string): string {}
#[\Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
function utf8_encode(string $string): string {}
#[\Deprecated(since: '8.2', message: 'visit the php.net documentation for various alternatives')]
function utf8_decode(string $string): string {}
