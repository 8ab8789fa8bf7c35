<?php

function gethostbyname(string $hostname): string {}
function gethostbynamel(string $hostname): array|false {}
function gethostbyaddr(string $ip): string|false {}
