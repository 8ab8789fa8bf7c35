<?php

/** A throw-away root certificate, and a server's certificate for 127.0.0.1 that it has signed. */
final class Authority
{
    private const CONFIGURATION = <<<'INI'
        [req]
        distinguished_name = names
        [names]
        [root]
        basicConstraints = CA:TRUE
        [server]
        subjectAltName = IP:127.0.0.1
        INI;

    private const SERVER = <<<'PHP'
        $context = stream_context_create(['ssl' => ['local_cert' => $argv[1]]]);
        $listener = stream_socket_server('tls://127.0.0.1:0', context: $context);
        echo stream_socket_get_name($listener, false), "\n";
        for ($left = $argv[2]; $left > 0; $left--) {
            if (!$peer = @stream_socket_accept($listener, 20)) continue;
            $request = @fgets($peer);
            while (trim((string) @fgets($peer)) !== '');
            @fwrite($peer, "HTTP/1.1 200 OK\r\n\r\n$request");
            fclose($peer);
        }
        PHP;

    public OpenSSLCertificate $certificate;
    public OpenSSLAsymmetricKey $key;
    private string $folder;
    private $server;

    public function __construct()
    {
        mkdir($this->folder = sys_get_temp_dir() . '/authority-' . bin2hex(random_bytes(6)));
        file_put_contents($this->path('openssl.cnf'), self::CONFIGURATION);
        [$root, $root_key] = $this->issue('root');
        [$this->certificate, $this->key] = $this->issue('server', $root, $root_key);
    }

    public function __destruct()
    {
        if ($this->server) proc_close($this->server);
        array_map(unlink(...), glob($this->path('*')));
        rmdir($this->folder);
    }

    public function path(string $name): string
    {
        return "$this->folder/$name";
    }

    /** Starts a server that answers so many connections with their request lines, and returns its address. */
    public function serve(int $connections): string
    {
        $command = [PHP_BINARY, '-r', self::SERVER, $this->path('server.pem'), $connections];
        $this->server = proc_open($command, [1 => ['pipe', 'w']], $pipes);
        return trim(fgets($pipes[1]));
    }

    private function issue(string $name, $issuer = null, $issuer_key = null): array
    {
        $options = [
            'config' => $this->path('openssl.cnf'),
            'x509_extensions' => $name,
            'private_key_type' => OPENSSL_KEYTYPE_EC,
            'private_key_bits' => 384,
            'curve_name' => 'prime256v1',
            'digest_alg' => 'sha256',
        ];
        $key = openssl_pkey_new($options);
        $request = openssl_csr_new(['CN' => $name], $key, $options);
        $certificate = openssl_csr_sign($request, $issuer, $issuer_key ?? $key, 1, $options);
        openssl_x509_export($certificate, $certificate_text);
        openssl_pkey_export($key, $key_text, null, $options);
        file_put_contents($this->path("$name.pem"), $certificate_text . $key_text);
        return [$certificate, $key];
    }
}
