<?php

function current(object|array $array): mixed {}
#[Alias('current')]
function pos(object|array $array): mixed {}
function key(object|array $array): string|int|null {}
function reset(object|array &$array): mixed {}
function end(object|array &$array): mixed {}
function next(object|array &$array): mixed {}
function prev(object|array &$array): mixed {}
