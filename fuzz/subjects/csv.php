<?php
// The first three bytes choose the separator, enclosure and escape. Fields survive being written and read again.

return function (string $input): void {
    [$separator, $enclosure, $escape] = str_split($input . ',"\\');
    $text = substr($input, 3);
    str_getcsv($text, $separator, $enclosure, $escape);
    $stream = fopen('php://memory', 'w+');
    fwrite($stream, $text);
    foreach ([null, 7] as $length) {
        rewind($stream);
        while (fgetcsv($stream, $length, $separator, $enclosure, $escape) !== false);
    }

    $fields = ['first', ...explode($separator, $text)];
    $stream = fopen('php://memory', 'w+');
    fputcsv($stream, $fields, escape: '');
    rewind($stream);
    assert(fgetcsv($stream, escape: '') === $fields);
};
