<?php

namespace Tusk;

function inspect(mixed $value, int $depth = 1): array {}
