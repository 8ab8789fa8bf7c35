<?php

function curl_getinfo(CurlHandle $handle, ?int $option = null): mixed {}
function curl_version(): array|false {}
