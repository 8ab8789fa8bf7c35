#pragma once

#include <openssl/conf.h>

#include "ext/openssl/common.h"

namespace tusk::ext::ssl {

/// The values of PHP's OPENSSL_KEYTYPE_* constants index this.
constexpr const char* kKeyTypes[] = {"RSA", "DSA", "DH", "EC", "X25519", "ED25519", "X448", "ED448"};

/// An openssl.cnf file, overridden by the `$options` of the functions that make keys, requests and certificates.
class Configuration {
public:
    /// False on failure, mostly after a warning. `options` may be null.
    bool load(const Array* options);

    CONF* file() const { return file_.get(); }
    /// From the section in use; null if it is not there.
    const char* setting(const char* name) const { return setting_in(section_.c_str(), name); }
    const char* setting_in(const char* section, const char* name) const;
    /// The section of extensions for requests or certificates; null if there is none.
    const char* request_extensions() const { return chosen("req_extensions", "req_extensions"); }
    const char* certificate_extensions() const { return chosen("x509_extensions", "x509_extensions"); }
    /// Null for a key that takes no digest.
    const EVP_MD* digest_for(const EVP_PKEY* key) const;
    /// What an exported key with a passphrase is encrypted with; null for nothing.
    const EVP_CIPHER* key_cipher() const { return key_cipher_; }
    /// Null on failure.
    KeyPair generate_key() const;

private:
    const char* chosen(std::string_view option_name, const char* setting_name) const;
    bool check_extensions(const char* kind, const char* section) const;
    void add_object_identifiers() const;

    const Array* options_ = nullptr;
    Owned<CONF, NCONF_free> file_;
    std::string path_;
    std::string section_;
    const EVP_CIPHER* key_cipher_ = nullptr;
    int curve_ = NID_undef;
};

}  // namespace tusk::ext::ssl
