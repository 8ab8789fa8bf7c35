<?php

function md5(string $string, bool $binary = false): string {}
function sha1(string $string, bool $binary = false): string {}
function crc32(string $string): int {}
function uniqid(string $prefix = "", bool $more_entropy = false): string {}
