<?php

function mb_split(string $pattern, string $string, int $limit = -1): array|false {}
