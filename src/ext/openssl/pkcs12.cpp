#include <openssl/pkcs12.h>

#include "ext/openssl/common.h"

#include "ext/openssl/pkcs12.stub.h"

namespace tusk::ext {

using namespace ssl;
using Bundle = Owned<PKCS12, PKCS12_free>;

/// Null on failure.
static Str export_bundle(const Value& given, const Value& private_key, const String& passphrase, const Array& options) {
    const Certificate certificate = require_certificate(given, 1);
    if (!certificate) return nullptr;
    const KeyPair key = private_key_from(private_key, 3);
    if (!key || !X509_check_private_key(certificate.get(), key.get())) {
        function_warning("{}",
                         key ? "Private key does not correspond to cert" : "Cannot get private key from parameter 3");
        return nullptr;
    }
    const Value* extra = option(&options, "extracerts");
    const Certificates chain = extra ? certificates_from(Value(*extra), 5) : nullptr;
    if (extra && !chain) {
        function_warning("Cannot get certificate for extracerts item");
        return nullptr;
    }
    const String* name = string_option(&options, "friendly_name");
    const Bundle bundle(PKCS12_create(passphrase.c_str(), name ? name->c_str() : nullptr, key.get(), certificate.get(),
                                      chain.get(), 0, 0, 0, 0, 0));
    return capture([&](BIO* out) { return bundle && i2d_PKCS12_bio(out, bundle.get()); });
}

static bool php_openssl_pkcs12_export(const Value& certificate, Reference& output, const Value& key, String& passphrase,
                                      const Array& options) {
    return deliver(output, export_bundle(certificate, key, passphrase, options));
}

static bool php_openssl_pkcs12_export_to_file(const Value& certificate, String& path, const Value& key,
                                              String& passphrase, const Array& options) {
    return deliver(path, 2, export_bundle(certificate, key, passphrase, options));
}

static bool php_openssl_pkcs12_read(String& data, Reference& output, String& passphrase) {
    const Bundle bundle(d2i_PKCS12_bio(read_memory(data).get(), nullptr));
    EVP_PKEY* found_key = nullptr;
    X509* found_certificate = nullptr;
    STACK_OF(X509)* found_chain = nullptr;
    if (!bundle || !PKCS12_parse(bundle.get(), passphrase.c_str(), &found_key, &found_certificate, &found_chain))
        return false;
    const KeyPair key(found_key);
    const Certificate certificate(found_certificate);
    const Certificates chain(found_chain);
    Arr parts = Array::make();
    if (certificate) parts->set_name("cert", string_or_false(to_pem(certificate.get())));
    const auto write_key = [&](BIO* out) {
        return PEM_write_bio_PrivateKey(out, key.get(), nullptr, nullptr, 0, nullptr, nullptr);
    };
    if (key) parts->set_name("pkey", string_or_false(capture(write_key)));
    if (sk_X509_num(chain.get()) > 0) parts->set_name("extracerts", to_pem(chain.get()));
    assign(output, std::move(parts));
    return true;
}

}  // namespace tusk::ext
