// Requests for certificates: CSR and SPKAC.
#include "ext/openssl/configuration.h"
#include "runtime/symbols.h"

namespace tusk::ext {

using namespace ssl;

namespace {

using Spki = Owned<NETSCAPE_SPKI, NETSCAPE_SPKI_free>;

constexpr int64_t kSecondsPerDay = 86400;

struct RequestObject : OpaqueObject {
    std::string construction_error() const override {
        return "Cannot directly construct OpenSSLCertificateSigningRequest, use openssl_csr_new() instead";
    }
    Request request;
};

/// Null if it cannot be read.
Request request_from(const Value& given) {
    if (given.is_object()) return Request(X509_REQ_dup(given.as_object().as<RequestObject>().request.get()));
    const Bio input = read_text_or_file(given.as_string(), 1);
    return Request(input ? PEM_read_bio_X509_REQ(input.get(), nullptr, give_passphrase, nullptr) : nullptr);
}

Request require_request(const Value& given) {
    Request request = request_from(given);
    if (!request) function_warning("X.509 Certificate Signing Request cannot be retrieved");
    return request;
}

Str export_request(const Value& given, bool omits_text) {
    const Request request = require_request(given);
    if (!request) return nullptr;
    return capture([&](BIO* out) {
        if (!omits_text) X509_REQ_print(out, request.get());
        return PEM_write_bio_X509_REQ(out, request.get());
    });
}

/// A request keeps the key that it is given, so a private one could be read back from it.
KeyPair public_half(const EVP_PKEY* key) {
    const Bio encoded(BIO_new(BIO_s_mem()));
    return KeyPair(i2d_PUBKEY_bio(encoded.get(), key) ? d2i_PUBKEY_bio(encoded.get(), nullptr) : nullptr);
}

const unsigned char* raw(const char* text) { return reinterpret_cast<const unsigned char*>(text); }

bool add_given_names(X509_NAME* subject, const Array& names) {
    for (auto [key, given] : names) {
        if (!key.is_string()) continue;
        const int id = OBJ_txt2nid(key.as_string().c_str());
        if (id == NID_undef) {
            function_warning("dn: {} is not a recognized name", key.as_string());
            continue;
        }
        const Arr values = given.deref().is_array() ? Arr(given.deref().as_array()) : Array::list({given.deref()});
        for (const Value& value : values->values()) {
            const Str text = to_string(value);
            if (X509_NAME_add_entry_by_NID(subject, id, MBSTRING_UTF8, bytes(*text), -1, -1, 0)) continue;
            return refuse(
                "dn: add_entry_by_NID {} -> {} (failed; check error queue and value of string_mask OpenSSL option if "
                "illegal characters are reported)",
                id, *text);
        }
    }
    return true;
}

/// Lines such as `0.organizationName_default` supply the fields that were not given.
bool add_default_names(X509_NAME* subject, const STACK_OF(CONF_VALUE) * section) {
    constexpr std::string_view kSuffix = "_default";
    for (int at = 0; at < sk_CONF_VALUE_num(section); ++at) {
        const CONF_VALUE& line = *sk_CONF_VALUE_value(section, at);
        std::string_view name = line.name;
        if (!name.ends_with(kSuffix)) continue;
        name.remove_suffix(kSuffix.size());
        const std::string field(name.substr(name.find_first_of(":,.") + 1));
        if (X509_NAME_get_index_by_NID(subject, OBJ_txt2nid(field.c_str()), -1) >= 0) continue;
        if (!X509_NAME_add_entry_by_txt(subject, field.c_str(), MBSTRING_UTF8, raw(line.value), -1, -1, 0)) {
            return refuse("add_entry_by_txt {} -> {} (failed)", field, line.value);
        }
    }
    return true;
}

bool add_attributes(X509_REQ* request, const Array& given, const STACK_OF(CONF_VALUE) * section) {
    for (auto [key, value] : given) {
        if (!key.is_string()) continue;
        const int id = OBJ_txt2nid(key.as_string().c_str());
        if (id == NID_undef) {
            function_warning("attributes: {} is not a recognized attribute name", key.as_string());
        } else if (const Str text = to_string(value);
                   !X509_REQ_add1_attr_by_NID(request, id, MBSTRING_UTF8, bytes(*text), size_of(*text, 4))) {
            return refuse("attributes: add_attr_by_NID {} -> {} (failed)", id, *text);
        }
    }
    for (int at = 0; at < sk_CONF_VALUE_num(section); ++at) {
        const CONF_VALUE& line = *sk_CONF_VALUE_value(section, at);
        const int id = OBJ_txt2nid(line.name);
        // The other lines there are hints for prompting, such as `challengePassword_min`.
        if (id == NID_undef || X509_REQ_get_attr_by_NID(request, id, -1) >= 0) continue;
        if (!X509_REQ_add1_attr_by_NID(request, id, MBSTRING_UTF8, raw(line.value), -1)) {
            return refuse(
                "add1_attr_by_txt {} -> {} (failed; check error queue and value of string_mask OpenSSL option if "
                "illegal characters are reported)",
                line.name, line.value);
        }
    }
    return true;
}

bool fill_request(X509_REQ* request, const Configuration& configuration, const Array& names, const Array* attributes) {
    const auto section = [&](const char* name) {
        return configuration.setting(name) ? NCONF_get_section(configuration.file(), configuration.setting(name))
                                           : nullptr;
    };
    X509_NAME* subject = X509_REQ_get_subject_name(request);
    return section("distinguished_name") && X509_REQ_set_version(request, X509_REQ_VERSION_1) &&
           add_given_names(subject, names) && add_default_names(subject, section("distinguished_name")) &&
           (!attributes || add_attributes(request, *attributes, section("attributes")));
}

bool set_serial(X509* certificate, int64_t number, const String* hexadecimal) {
    if (!hexadecimal) return ASN1_INTEGER_set_int64(X509_get_serialNumber(certificate), number);
    constexpr size_t kMostDigits = 199;
    if (hexadecimal->size() > kMostDigits) return refuse("Error parsing serial number because it is too long");
    BIGNUM* parsed = nullptr;
    const bool is_whole = BN_hex2bn(&parsed, hexadecimal->c_str()) == size_of(*hexadecimal);
    const BigNumber serial(parsed);
    return (is_whole && serial && BN_to_ASN1_INTEGER(parsed, X509_get_serialNumber(certificate))) ||
           refuse("Error parsing serial number");
}

/// Null after a warning.
Spki decode_spki(const String& given, std::string_view complaint = "Unable to decode supplied SPKAC") {
    std::string text(given.view());
    std::erase_if(text, [](char c) { return c == '\n' || c == '\r'; });
    Spki spki(text.empty() ? nullptr : NETSCAPE_SPKI_b64_decode(text.c_str(), 0));
    if (!spki) function_warning("{}", text.empty() ? "Invalid SPKAC" : complaint);
    return spki;
}

KeyPair key_of(const Spki& spki) {
    KeyPair key(spki ? NETSCAPE_SPKI_get_pubkey(spki.get()) : nullptr);
    if (spki && !key) function_warning("Unable to acquire signed public key");
    return key;
}

}  // namespace
}  // namespace tusk::ext

#include "ext/openssl/requests.stub.h"

namespace tusk::ext {

static bool php_openssl_csr_export(const Value& request, Reference& output, bool omits_text) {
    return deliver(output, export_request(request, omits_text));
}

static bool php_openssl_csr_export_to_file(const Value& request, String& path, bool omits_text) {
    return deliver(path, 2, export_request(request, omits_text));
}

static Value php_openssl_csr_new(const Array& names, Reference& private_key, const Array* options,
                                 const Array* attributes) {
    Configuration configuration;
    if (!configuration.load(options)) return false;
    KeyPair key = private_key_from(Value(private_key.value), 2);
    const bool is_key_new = !key;
    if (is_key_new) key = configuration.generate_key();
    if (!key) return refuse("Unable to generate a private key");
    Request request(X509_REQ_new());
    const KeyPair subject_key = public_half(key.get());
    if (!subject_key || !fill_request(request.get(), configuration, names, attributes) ||
        !X509_REQ_set_pubkey(request.get(), subject_key.get())) {
        return false;
    }
    X509V3_CTX context;
    X509V3_set_ctx(&context, nullptr, nullptr, request.get(), nullptr, 0);
    X509V3_set_nconf(&context, configuration.file());
    const char* extensions = configuration.request_extensions();
    if (extensions && !X509V3_EXT_REQ_add_nconf(configuration.file(), &context, extensions, request.get())) {
        return refuse("Error loading extension section {}", extensions);
    }
    if (!X509_REQ_sign(request.get(), key.get(), configuration.digest_for(key.get())))
        return refuse("Error signing request");
    Ref<RequestObject> object = make_native<RequestObject>(builtin_class("OpenSSLCertificateSigningRequest"));
    object->request = std::move(request);
    if (is_key_new) assign(private_key, make_key_object(std::move(key), true));
    return object;
}

static Value php_openssl_csr_sign(const Value& given, const Value& authority, const Value& private_key, int64_t days,
                                  const Array* options, int64_t serial, String* serial_hex) {
    const Request request = require_request(given);
    if (!request) return false;
    const Certificate issuer = authority.is_null() ? nullptr : require_certificate(authority, 2);
    if (!authority.is_null() && !issuer) return false;
    const KeyPair key = private_key_from(private_key, 3);
    if (!key) return refuse("Cannot get private key from parameter 3");
    if (issuer && !X509_check_private_key(issuer.get(), key.get()))
        return refuse("Private key does not correspond to signing cert");
    if (days < 0 || days > LONG_MAX / kSecondsPerDay)
        return refuse("Days must be between 0 and {}", LONG_MAX / kSecondsPerDay);
    Configuration configuration;
    if (!configuration.load(options)) return false;
    EVP_PKEY* subject_key = X509_REQ_get0_pubkey(request.get());
    if (!subject_key) return refuse("Error unpacking public key");
    if (const int verdict = X509_REQ_verify(request.get(), subject_key); verdict <= 0) {
        return refuse(
            "{}", verdict < 0 ? "Signature verification problems" : "Signature did not match the certificate request");
    }

    Certificate made(X509_new());
    X509* signer = issuer ? issuer.get() : made.get();
    if (!X509_set_version(made.get(), X509_VERSION_3) || !set_serial(made.get(), serial, serial_hex) ||
        !X509_set_subject_name(made.get(), X509_REQ_get_subject_name(request.get())) ||
        !X509_set_issuer_name(made.get(), X509_get_subject_name(signer)) ||
        !X509_gmtime_adj(X509_getm_notBefore(made.get()), 0) ||
        !X509_gmtime_adj(X509_getm_notAfter(made.get()), days * kSecondsPerDay) ||
        !X509_set_pubkey(made.get(), subject_key)) {
        return false;
    }
    X509V3_CTX context;
    X509V3_set_ctx(&context, signer, made.get(), nullptr, nullptr, 0);
    X509V3_set_nconf(&context, configuration.file());
    const char* extensions = configuration.certificate_extensions();
    if (extensions && !X509V3_EXT_add_nconf(configuration.file(), &context, extensions, made.get())) return false;
    if (!X509_sign(made.get(), key.get(), configuration.digest_for(key.get()))) return refuse("Failed to sign it");
    return make_certificate_object(std::move(made));
}

static Value php_openssl_csr_get_subject(const Value& given, bool uses_short_names) {
    const Request request = request_from(given);
    return request ? Value(name_fields(X509_REQ_get_subject_name(request.get()), uses_short_names)) : Value(false);
}

static Value php_openssl_csr_get_public_key(const Value& given, bool) {
    const Request request = request_from(given);
    return make_key_object(KeyPair(request ? X509_REQ_get_pubkey(request.get()) : nullptr), false);
}

static Value php_openssl_spki_new(Object& object, String& challenge, int64_t algorithm) {
    EVP_PKEY* key = object.as<KeyObject>().key.get();
    const EVP_MD* digest = digest_from(algorithm);
    if (!digest) return refuse("Unknown digest algorithm");
    const Spki spki(NETSCAPE_SPKI_new());
    if (!ASN1_STRING_set(spki->spkac->challenge, challenge.data(), size_of(challenge, 2)))
        return refuse("Unable to set challenge data");
    if (!NETSCAPE_SPKI_set_pubkey(spki.get(), key)) return refuse("Unable to embed public key");
    if (NETSCAPE_SPKI_sign(spki.get(), key, digest) <= 0)
        return refuse("Unable to sign with specified digest algorithm");
    const OwnedText encoded(NETSCAPE_SPKI_b64_encode(spki.get()));
    return encoded ? Value(String::concat("SPKAC=", encoded.get())) : Value(refuse("Unable to encode SPKAC"));
}

static bool php_openssl_spki_verify(String& text) {
    const Spki spki = decode_spki(text);
    const KeyPair key = key_of(spki);
    return key && NETSCAPE_SPKI_verify(spki.get(), key.get()) > 0;
}

static Value php_openssl_spki_export(String& text) {
    const KeyPair key = key_of(decode_spki(text));
    return string_or_false(capture([&](BIO* out) { return key && PEM_write_bio_PUBKEY(out, key.get()); }));
}

static Value php_openssl_spki_export_challenge(String& text) {
    const Spki spki = decode_spki(text, "Unable to decode SPKAC");
    return spki ? Value(string_of(spki->spkac->challenge)) : Value(false);
}

}  // namespace tusk::ext
