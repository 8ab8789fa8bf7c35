<?php

/** Prints the result as JSON, or what was thrown. */
function show(Closure $action): void
{
    try {
        echo json_encode($action(), JSON_PRESERVE_ZERO_FRACTION), "\n";
    } catch (Throwable $error) {
        echo $error::class, " {$error->getCode()}: {$error->getMessage()}\n";
    }
}
