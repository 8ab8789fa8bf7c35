<?php

function var_export(mixed $value, bool $return = false): ?string {}
