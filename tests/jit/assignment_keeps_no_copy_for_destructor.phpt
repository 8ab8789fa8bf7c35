--TEST--
A destructor that overwrites the place being assigned frees the new value at once, compiled or not
--INI--
tusk.jit=eager
--FILE--
<?php
class Loud {
    static $held;
    function __construct(public string $name) {}
    function __destruct() {
        if ($this->name === 'old') self::$held = null;
        echo $this->name, ' ';
    }
}
function replace(string $property) {
    Loud::$held = new Loud('old');
    Loud::$$property = new Loud('new');
    Loud::$held = new Loud('old');
    Loud::$held = new Loud('new');
    echo "\n";
}
for ($i = 0; $i < 4; $i++) replace('held');
--EXPECT--
new old new old 
new old new old 
new old new old 
new old new old
