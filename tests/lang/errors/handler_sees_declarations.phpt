--TEST--
A handler for a diagnostic from compiling a file can use what the file declares
--FILE--
<?php
set_error_handler(function ($severity, $message) {
    echo Helper::tidy($message), helper(), "\n";
});
fwrite($file = tmpfile(), '<?php
    class Helper { static function tidy(string $text = null) { return strtok($text, ","); } }
    function helper() { return "."; }');
require stream_get_meta_data($file)['uri'];
?>
--EXPECT--
Helper::tidy(): Implicitly marking parameter $text as nullable is deprecated.
