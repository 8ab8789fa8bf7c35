<?php

function strtotime(string $datetime, ?int $baseTimestamp = null): int|false {}
function date_parse(string $datetime): array {}
function date_parse_from_format(string $format, string $datetime): array {}
