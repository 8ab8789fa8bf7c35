--TEST--
A changed part cannot spill into another
--FILE--
<?php
$uri = new Uri\Rfc3986\Uri('app://localhost/path');
foreach ([
    fn() => $uri->withHost('[::1]')->withPort(8)->withUserInfo('me')->withQuery('')->withScheme(null),
    fn() => $uri->withHost(null)->withPath('//other'),
    fn() => $uri->withHost('a/b'),
    fn() => $uri->withPath('/a?b'),
    fn() => $uri->withUserInfo('a@b'),
    fn() => $uri->withPort(1)->withHost(null),
] as $change) {
    try {
        echo $change()->toRawString(), "\n";
    } catch (Uri\InvalidUriException $error) {
        echo $error->getMessage(), "\n";
    }
}
?>
--EXPECT--
//me@[0000:0000:0000:0000:0000:0000:0000:0001]:8/path?
app:/.//other
The specified host is malformed
The specified path is malformed
The specified userinfo is malformed
Cannot remove the host from a URI that has a port
