// The "ssl" options of a stream context, applied to OpenSSL.
#pragma once

#include <openssl/ssl.h>

#include "ext/openssl/common.h"
#include "ext/standard/streams/context.h"

namespace tusk::ext::ssl {

using TlsContext = Owned<SSL_CTX, SSL_CTX_free>;

constexpr char kDefaultStreamCiphers[] =
    "ECDHE-RSA-AES128-GCM-SHA256:ECDHE-ECDSA-AES128-GCM-SHA256:ECDHE-RSA-AES256-GCM-SHA384:"
    "ECDHE-ECDSA-AES256-GCM-SHA384:DHE-RSA-AES128-GCM-SHA256:DHE-DSS-AES128-GCM-SHA256:kEDH+AESGCM:"
    "ECDHE-RSA-AES128-SHA256:ECDHE-ECDSA-AES128-SHA256:ECDHE-RSA-AES128-SHA:ECDHE-ECDSA-AES128-SHA:"
    "ECDHE-RSA-AES256-SHA384:ECDHE-ECDSA-AES256-SHA384:ECDHE-RSA-AES256-SHA:ECDHE-ECDSA-AES256-SHA:"
    "DHE-RSA-AES128-SHA256:DHE-RSA-AES128-SHA:DHE-DSS-AES128-SHA256:DHE-RSA-AES256-SHA256:DHE-DSS-AES256-SHA:"
    "DHE-RSA-AES256-SHA:AES128-GCM-SHA256:AES256-GCM-SHA384:AES128:AES256:HIGH:!SSLv2:!aNULL:!eNULL:!EXPORT:!DES:"
    "!MD5:!RC4:!ADH";

/// The settings of one connection. OpenSSL's callbacks point to it, and run no PHP code.
class TlsSettings {
public:
    /// `method` has the bits of STREAM_CRYPTO_METHOD_*. `host` is what a client connected to.
    TlsSettings(const Context* context, int64_t method, std::string host);
    TlsSettings(const TlsSettings&) = delete;
    TlsSettings& operator=(const TlsSettings&) = delete;

    /// Null after a warning.
    Owned<SSL, SSL_free> make_connection();
    /// The checks that follow the handshake; false after a warning.
    bool accepts_peer(const SSL* connection) const;
    bool flag(std::string_view name, bool otherwise = false) const;

private:
    const Value* find(std::string_view name) const;
    /// Null if it is not set.
    Str text(std::string_view name) const;

    void limit_versions();
    bool set_up_verification();
    bool load_authorities();
    bool load_identity(SSL_CTX* target, const String& certificate_path, const String* key_path) const;
    bool set_up_server();
    bool load_named_identities(const Value& given);
    bool offer_protocols(const String& list);
    bool matches_fingerprint(const X509* peer, const Value& expected) const;

    static int on_certificate(int is_valid, X509_STORE_CTX* store);
    static int on_server_name(SSL* connection, int* alert, void* settings);
    static int on_protocols(SSL*, const unsigned char** chosen, unsigned char* size, const unsigned char* offered,
                            unsigned offered_size, void* settings);

    Arr options_ = Array::empty();
    int64_t method_;
    bool is_client_;
    std::string peer_name_;
    bool allows_self_signed_ = false;
    int64_t max_depth_ = 9;
    /// For ALPN, each after its length.
    std::string protocols_;
    TlsContext context_;
    std::vector<std::pair<std::string, TlsContext>> named_identities_;
};

}  // namespace tusk::ext::ssl
