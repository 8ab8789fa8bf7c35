--TEST--
A request is signed into a certificate, which signs messages and goes into a bundle
--FILE--
<?php
require __DIR__ . '/authority.inc';
$authority = new Authority;
$fields = openssl_x509_parse($authority->certificate);
var_dump($fields['subject'], $fields['issuer'], $fields['extensions']['subjectAltName']);
var_dump(openssl_x509_checkpurpose($authority->certificate, X509_PURPOSE_ANY, [$authority->path('root.pem')]));
var_dump(openssl_x509_checkpurpose($authority->certificate, X509_PURPOSE_ANY));

var_dump(isset(openssl_pkey_get_details(openssl_pkey_get_public($authority->certificate))['ec']['d']));

openssl_pkcs12_export($authority->certificate, $bundle, $authority->key, 'phrase');
var_dump(openssl_pkcs12_read($bundle, $parts, 'wrong'), openssl_pkcs12_read($bundle, $parts, 'phrase'));
var_dump(openssl_x509_check_private_key($parts['cert'], $parts['pkey']));

[$plain, $signed, $content] = array_map($authority->path(...), ['plain', 'signed', 'content']);
file_put_contents($plain, 'message');
foreach (['pkcs7', 'cms'] as $format) {
    "openssl_{$format}_sign"($plain, $signed, $authority->certificate, $authority->key, null, 0);
    var_dump("openssl_{$format}_verify"($signed, 0, null, [$authority->path('root.pem')], null, $content), file_get_contents($content));
    var_dump("openssl_{$format}_verify"($signed, 0));
}
?>
--EXPECT--
array(1) {
  ["CN"]=>
  string(6) "server"
}
array(1) {
  ["CN"]=>
  string(4) "root"
}
string(20) "IP Address:127.0.0.1"
bool(true)
bool(false)
bool(false)
bool(false)
bool(true)
bool(true)
bool(true)
string(7) "message"
bool(false)
bool(true)
string(7) "message"
bool(false)
