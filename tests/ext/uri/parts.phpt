--TEST--
A URI gives its parts raw and normalized
--FILE--
<?php
$uri = new Uri\Rfc3986\Uri('APP://U%41:p@LocalHost:080/a/../%7e?%2f#top');
foreach (get_class_methods($uri) as $method) {
    if (preg_match('/^(get|to)/', $method)) echo "$method ", $uri->$method(), "\n";
}
var_dump($uri->equals(new Uri\Rfc3986\Uri('app://UA:p@localhost:80/~?%2F')), Uri\Rfc3986\Uri::parse('a b'));
echo unserialize(serialize($uri))->resolve('../b?c')->toRawString();
?>
--EXPECT--
getScheme app
getRawScheme APP
getUserInfo UA:p
getRawUserInfo U%41:p
getUsername UA
getRawUsername U%41
getPassword p
getRawPassword p
getHost localhost
getRawHost LocalHost
getPort 80
getPath /~
getRawPath /a/../%7e
getQuery %2F
getRawQuery %2f
getFragment top
getRawFragment top
toString app://UA:p@localhost:80/~?%2F#top
toRawString APP://U%41:p@LocalHost:080/a/../%7e?%2f#top
bool(true)
NULL
APP://U%41:p@LocalHost:080/b?c
