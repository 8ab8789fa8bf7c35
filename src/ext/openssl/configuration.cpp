#include "ext/openssl/configuration.h"

#include <openssl/dh.h>
#include <openssl/dsa.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/rsa.h>

namespace tusk::ext::ssl {
namespace {

constexpr int64_t kMinimumKeyBits = 384;
constexpr int64_t kDefaultKeyBits = 2048;

int64_t int_option(const Array* options, std::string_view name, int64_t otherwise) {
    const Value* value = option(options, name);
    return value && value->is_int() ? value->as_int() : otherwise;
}

}  // namespace

bool Configuration::load(const Array* options) {
    options_ = options;
    const String* path = string_option(options, "config");
    const String* section = string_option(options, "config_section_name");
    path_ = path ? path->c_str() : OwnedText(CONF_get1_default_config_file()).get();
    section_ = section ? section->c_str() : "req";
    file_.reset(NCONF_new(nullptr));
    if ((path && !checked_path(*path, 0)) || NCONF_load(file(), path_.c_str(), nullptr) <= 0) return false;
    add_object_identifiers();

    const Value* encrypts = option(options, "encrypt_key");
    const char* configured = setting("encrypt_rsa_key") ? setting("encrypt_rsa_key") : setting("encrypt_key");
    if (encrypts ? encrypts->is_true() : !configured || std::string_view(configured) != "no") {
        const Value* number = option(options, "encrypt_key_cipher");
        key_cipher_ = number && number->is_int() ? cipher_numbered(number->as_int()) : EVP_des_ede3_cbc();
        if (!key_cipher_) return refuse("Unknown cipher algorithm for private key");
    }
    if (const String* curve = string_option(options, "curve_name")) {
        curve_ = OBJ_sn2nid(curve->c_str());
        if (curve_ == NID_undef) return refuse("Unknown elliptic curve (short) name {}", *curve);
    }
    if (const char* mask = setting("string_mask"); mask && !ASN1_STRING_set_default_mask_asc(mask)) {
        return refuse("Invalid global string mask setting {}", mask);
    }
    return check_extensions("extensions_section", certificate_extensions()) &&
           check_extensions("request_extensions_section", request_extensions());
}

const char* Configuration::setting_in(const char* section, const char* name) const {
    ERR_set_mark();
    const char* value = NCONF_get_string(file(), section, name);
    ERR_pop_to_mark();
    return value;
}

const char* Configuration::chosen(std::string_view option_name, const char* setting_name) const {
    const String* given = string_option(options_, option_name);
    return given ? given->c_str() : setting(setting_name);
}

bool Configuration::check_extensions(const char* kind, const char* section) const {
    X509V3_CTX context;
    X509V3_set_ctx_test(&context);
    X509V3_set_nconf(&context, file());
    return !section || X509V3_EXT_add_nconf(file(), &context, section, nullptr) ||
           refuse("Error loading {} section {} of {}", kind, section, path_);
}

void Configuration::add_object_identifiers() const {
    if (const char* path = setting_in(nullptr, "oid_file")) {
        if (const Bio list = open_file(*String::make(path), "rb", 0)) OBJ_create_objects(list.get());
    }
    const char* section = setting_in(nullptr, "oid_section");
    const STACK_OF(CONF_VALUE)* entries = section ? NCONF_get_section(file(), section) : nullptr;
    for (int at = 0; at < sk_CONF_VALUE_num(entries); ++at) {
        const CONF_VALUE& entry = *sk_CONF_VALUE_value(entries, at);
        if (OBJ_sn2nid(entry.name) == NID_undef && OBJ_ln2nid(entry.name) == NID_undef)
            OBJ_create(entry.value, entry.name, entry.name);
    }
}

const EVP_MD* Configuration::digest_for(const EVP_PKEY* key) const {
    if (EVP_PKEY_is_a(key, "ED25519") || EVP_PKEY_is_a(key, "ED448")) return nullptr;
    const char* name = chosen("digest_alg", "default_md");
    const EVP_MD* digest = name ? EVP_get_digestbyname(name) : nullptr;
    return digest ? digest : EVP_sha256();
}

KeyPair Configuration::generate_key() const {
    const char* configured_bits = setting("default_bits");
    const int64_t bits =
        int_option(options_, "private_key_bits", configured_bits ? std::atoll(configured_bits) : kDefaultKeyBits);
    const auto number = static_cast<uint64_t>(int_option(options_, "private_key_type", 0));
    const std::string_view type = number < std::size(kKeyTypes) ? kKeyTypes[number] : "";
    const bool has_size = type == "RSA" || type == "DSA" || type == "DH";
    if (type.empty()) {
        function_warning("Unsupported private key type");
    } else if (has_size && (bits < kMinimumKeyBits || bits > INT_MAX)) {
        function_warning("Private key length must be at least {} bits, configured to {}", kMinimumKeyBits, bits);
    } else if (type == "EC" && curve_ == NID_undef) {
        function_warning("Missing configuration value: \"curve_name\" not set");
    } else {
        KeyContext context(EVP_PKEY_CTX_new_from_name(nullptr, type.data(), nullptr));
        EVP_PKEY* made = nullptr;
        if (type == "DSA" || type == "DH") {
            const auto set_bits =
                type == "DSA" ? EVP_PKEY_CTX_set_dsa_paramgen_bits : EVP_PKEY_CTX_set_dh_paramgen_prime_len;
            if (EVP_PKEY_paramgen_init(context.get()) <= 0 || set_bits(context.get(), static_cast<int>(bits)) <= 0 ||
                EVP_PKEY_paramgen(context.get(), &made) <= 0) {
                return nullptr;
            }
            context.reset(EVP_PKEY_CTX_new_from_pkey(nullptr, KeyPair(std::exchange(made, nullptr)).get(), nullptr));
        }
        if (EVP_PKEY_keygen_init(context.get()) <= 0) return nullptr;
        if (type == "RSA" && EVP_PKEY_CTX_set_rsa_keygen_bits(context.get(), static_cast<int>(bits)) <= 0)
            return nullptr;
        if (type == "EC" && EVP_PKEY_CTX_set_ec_paramgen_curve_nid(context.get(), curve_) <= 0) return nullptr;
        EVP_PKEY_keygen(context.get(), &made);
        return KeyPair(made);
    }
    return nullptr;
}

}  // namespace tusk::ext::ssl
