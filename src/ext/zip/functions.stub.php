<?php

#[\Deprecated(since: '8.0', message: 'use ZipArchive::open() instead')]
function zip_open(string $filename) {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::close() instead')]
function zip_close($zip): void {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')]
function zip_read($zip) {}
#[\Deprecated(since: '8.0')]
function zip_entry_open($zip_dp, $zip_entry, string $mode = "rb"): bool {}
#[\Deprecated(since: '8.0')]
function zip_entry_close($zip_entry): bool {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::getFromIndex() instead')]
function zip_entry_read($zip_entry, int $len = 1024): string|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')]
function zip_entry_name($zip_entry): string|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')]
function zip_entry_compressedsize($zip_entry): int|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')]
function zip_entry_filesize($zip_entry): int|false {}
#[\Deprecated(since: '8.0', message: 'use ZipArchive::statIndex() instead')]
function zip_entry_compressionmethod($zip_entry): string|false {}
