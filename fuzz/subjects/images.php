<?php
// The headers of image files, and IPTC records.

return function (string $input): void {
    getimagesizefromstring($input, $segments);
    iptcparse($input);
};
