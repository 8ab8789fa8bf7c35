--TEST--
A server is verified against the given authority, unless that is turned off
--FILE--
<?php
require __DIR__ . '/connect.inc';

if ($folder = getenv('TLS_FOLDER')) {
    $cipher = function (string $authority, int $flags = 0) use ($folder) {
        $db = mysqli_init();
        $db->ssl_set(null, null, "$folder/$authority.pem", null, null);
        try {
            $db->real_connect('localhost', 'tusk', 'secret', 'test', null, socket(), $flags);
        } catch (mysqli_sql_exception $error) {
            return $error->getCode();
        }
        return $db->query("SHOW STATUS LIKE 'Ssl_cipher'")->fetch_column(1) ? 'encrypted' : 'plain';
    };
    show(fn() => [$cipher('server'), $cipher('other'), $cipher('other', MYSQLI_CLIENT_SSL_DONT_VERIFY_SERVER_CERT)]);
    exit;
}

$folder = sys_get_temp_dir() . '/tusk-tls-' . getmypid();
mkdir($folder);
foreach (['server', 'other'] as $name) {
    $key = openssl_pkey_new(['private_key_type' => OPENSSL_KEYTYPE_EC, 'curve_name' => 'prime256v1']);
    $request = openssl_csr_new(['commonName' => 'localhost'], $key);
    openssl_x509_export_to_file(openssl_csr_sign($request, null, $key, 1), "$folder/$name.pem");
    openssl_pkey_export_to_file($key, "$folder/$name.key");
}
putenv("TLS_FOLDER=$folder");
putenv("TUSK_TEST_MYSQL_OPTIONS=--ssl-cert=$folder/server.pem --ssl-key=$folder/server.key");
passthru(implode(' ', array_map(escapeshellarg(...), [__DIR__ . '/../../with-mariadb', PHP_BINARY, __FILE__])));
array_map(unlink(...), glob("$folder/*"));
rmdir($folder);
--EXPECT--
["encrypted",2002,"encrypted"]
