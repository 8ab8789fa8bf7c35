<?php

return [
    'driver' => 'array',
    'lifetime' => 120,
    'expire_on_close' => false,
    'lottery' => [0, 100],
    'cookie' => 'blog',
    'path' => '/',
    'domain' => null,
    'secure' => false,
];
