<?php

function serialize(mixed $value): string {}
function unserialize(string $data, array $options = []): mixed {}
