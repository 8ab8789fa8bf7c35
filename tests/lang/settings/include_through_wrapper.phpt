--TEST--
A local wrapper cannot fetch a URL for include while allow_url_include is off
--FILE--
<?php
class Relay {
    public $context;
    function stream_open() { var_dump((bool) @fopen("data:,text", "r")); return false; }
}
stream_wrapper_register("relay", Relay::class);
@include "relay://";
@fopen("relay://", "r");
--EXPECT--
bool(false)
bool(true)
