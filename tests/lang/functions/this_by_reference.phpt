--TEST--
$this may be passed by reference, and stays what it was
--FILE--
<?php
class Event {
    static function trigger($name, &$data) { echo get_class($data), "\n"; $data = 1; }
}
class Cache {
    function run() {
        Event::trigger('a', $this);
        Event::trigger(data: $this, name: 'a');
        var_dump($this instanceof Cache);
    }
}
(new Cache)->run();
--EXPECT--
Cache
Cache
bool(true)
