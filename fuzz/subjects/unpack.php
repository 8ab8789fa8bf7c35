<?php
// A line break separates the format from the data.

return function (string $input): void {
    [$format, $data] = explode("\n", $input, 2) + ['', ''];
    foreach ([0, 1] as $offset) {
        try {
            unpack($format, $data, $offset);
        } catch (ValueError) {
        }
    }
};
