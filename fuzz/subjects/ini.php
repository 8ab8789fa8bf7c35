<?php
// Each scanner mode, with and without sections.

return function (string $input): void {
    foreach ([INI_SCANNER_NORMAL, INI_SCANNER_RAW, INI_SCANNER_TYPED] as $mode) {
        assert(is_array(parse_ini_string($input, true, $mode)) === is_array(parse_ini_string($input, false, $mode)));
    }
    ini_parse_quantity($input);
};
