<?php

/** Enters a new folder, which is removed when the script ends. */
function enterScratchFolder(): void
{
    mkdir($folder = sys_get_temp_dir() . '/archives-' . bin2hex(random_bytes(6)));
    chdir($folder);
    register_shutdown_function(fn() => exec('rm -r ' . escapeshellarg($folder)));
}

/** Prints what an action throws, without the folder. */
function attempt(callable $action): void
{
    try {
        $action();
        echo "no error\n";
    } catch (Throwable $error) {
        echo $error::class, ': ', str_replace(getcwd() . '/', '', $error->getMessage()), "\n";
    }
}
