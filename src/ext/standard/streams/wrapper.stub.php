<?php

function stream_wrapper_unregister(string $protocol): bool {}
function stream_wrapper_restore(string $protocol): bool {}
function stream_get_wrappers(): array {}
