--TEST--
A wrapper and a filter written in PHP work together
--FILE--
<?php
class Greeting {
    public $context;
    private string $text = 'hello';
    function stream_open(): bool { return true; }
    function stream_stat(): array { return []; }
    function stream_eof(): bool { return $this->text === ''; }
    function stream_read(): string { [$text, $this->text] = [$this->text, '']; return $text; }
}
class Reverse extends php_user_filter {
    function filter($in, $out, &$consumed, bool $closing): int {
        while ($bucket = stream_bucket_make_writeable($in)) {
            $bucket->data = strrev($bucket->data);
            stream_bucket_append($out, $bucket);
        }
        return PSFS_PASS_ON;
    }
}
stream_wrapper_register('greeting', Greeting::class);
stream_filter_register('reverse', Reverse::class);
echo file_get_contents('php://filter/read=reverse|convert.base64-encode/resource=greeting://'), "\n";
--EXPECT--
b2xsZWg=
