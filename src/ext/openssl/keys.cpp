#include <openssl/ec.h>

#include "ext/openssl/configuration.h"
#include "ext/openssl/key_components.h"

#include "ext/openssl/keys.stub.h"

namespace tusk::ext {

using namespace ssl;

/// Null on failure.
static Str export_key(const Value& given, const String* passphrase, const Array* options) {
    const KeyPair key = private_key_from(given, 1, passphrase);
    if (!key) function_warning("Cannot get key from parameter 1");
    Configuration configuration;
    if (!key || !configuration.load(options)) return nullptr;
    const EVP_CIPHER* cipher = passphrase ? configuration.key_cipher() : nullptr;
    return capture([&](BIO* out) {
        return PEM_write_bio_PrivateKey(out, key.get(), cipher, cipher ? bytes(*passphrase) : nullptr,
                                        cipher ? size_of(*passphrase, 3) : 0, nullptr, nullptr);
    });
}

static Value php_openssl_pkey_new(const Array* options) {
    if (const std::optional<Value> key = options ? key_from_components(*options) : std::nullopt) return *key;
    Configuration configuration;
    return configuration.load(options) ? make_key_object(configuration.generate_key(), true) : Value(false);
}

static bool php_openssl_pkey_export(const Value& key, Reference& output, String* passphrase, const Array* options) {
    return deliver(output, export_key(key, passphrase, options));
}

static bool php_openssl_pkey_export_to_file(const Value& key, String& path, String* passphrase, const Array* options) {
    return checked_path(path, 2) && deliver(path, 2, export_key(key, passphrase, options));
}

static Value php_openssl_pkey_get_public(const Value& key) { return make_key_object(public_key_from(key, 1), false); }

static Value php_openssl_pkey_get_private(const Value& key, String* passphrase) {
    return make_key_object(private_key_from(key, 1, passphrase), true);
}

static void php_openssl_pkey_free(Object&) {}

static Value php_openssl_pkey_get_details(Object& object) {
    const EVP_PKEY* key = object.as<KeyObject>().key.get();
    const Str text = capture([&](BIO* out) { return PEM_write_bio_PUBKEY(out, key); });
    if (!text) return false;
    Arr details = Array::make();
    details->set_name("bits", EVP_PKEY_get_bits(key));
    details->set_name("key", text);
    describe_components(key, *details);
    return details;
}

static Value php_openssl_get_curve_names() {
    std::vector<EC_builtin_curve> curves(EC_get_builtin_curves(nullptr, 0));
    EC_get_builtin_curves(curves.data(), curves.size());
    Arr names = Array::make(curves.size());
    for (const EC_builtin_curve& curve : curves) names->append(Value::string(OBJ_nid2sn(curve.nid)));
    return names;
}

}  // namespace tusk::ext
