#include "ext/openssl/common.h"

#include <openssl/err.h>
#include <sys/stat.h>

#include <map>

#include "ext/standard/bytes.h"
#include "ext/standard/streams/paths.h"
#include "runtime/engine.h"
#include "runtime/extension_state.h"
#include "runtime/frame.h"
#include "runtime/symbols.h"

namespace tusk::ext::ssl {
namespace {

constexpr std::string_view kFilePrefix = "file://";

template <class T>
T* native_as(const Value& value) {
    return value.is_object() ? dynamic_cast<T*>(value.as_object().native()) : nullptr;
}

KeyPair shared(EVP_PKEY* key) { return KeyPair(EVP_PKEY_up_ref(key) ? key : nullptr); }

/// Unpacks `[$key, $passphrase]`.
Value without_passphrase(const Value& given, Str& passphrase) {
    if (!given.is_array()) return given;
    const Value* key = given.as_array().find(0);
    const Value* phrase = given.as_array().find(1);
    if (!key || !phrase) throw_value_error("Key array must be of the form array(0 => key, 1 => phrase)");
    const Value held = key->deref();
    passphrase = to_string(*phrase);
    return held;
}

}  // namespace

Str string_of(const ASN1_STRING* text) {
    return string_of(ASN1_STRING_get0_data(text), static_cast<size_t>(ASN1_STRING_length(text)));
}

int size_of(const String& text, uint32_t position) {
    if (text.size() > INT_MAX - EVP_MAX_BLOCK_LENGTH) throw_argument_value_error(position, "is too long");
    return static_cast<int>(text.size());
}

const Value* option(const Array* options, std::string_view name) {
    const Value* value = options ? options->find_name(name) : nullptr;
    return value ? &value->deref() : nullptr;
}

const String* string_option(const Array* options, std::string_view name) {
    const Value* value = option(options, name);
    return value && value->is_string() ? &value->as_string() : nullptr;
}

std::optional<std::string> checked_path(const String& path, uint32_t position) {
    std::string_view name = path;
    if (name.starts_with(kFilePrefix)) name.remove_prefix(kFilePrefix.size());
    if (name.empty()) return "";
    const std::string absolute = normalized_path(name);
    if (path.contains_nul() && position) throw_argument_value_error(position, "must not contain any null bytes");
    if (path.contains_nul() || absolute.size() >= PATH_MAX) {
        const std::string_view fault =
            path.contains_nul() ? "must not contain any null bytes" : "must be a valid file path";
        if (position) {
            warning("{}({}): {}", running_function_name(), *engine().frame->function->parameters[position - 1].name,
                    fault);
        } else {
            function_warning("Path for an option {}", fault);
        }
        return std::nullopt;
    }
    return is_path_allowed(absolute) ? std::optional(absolute) : std::nullopt;
}

Bio open_file(const String& path, const char* mode, uint32_t position) {
    const std::optional<std::string> checked = checked_path(path, position);
    return Bio(checked ? BIO_new_file(checked->c_str(), mode) : nullptr);
}

Bio create_file(const String& path, uint32_t position) {
    const std::optional<std::string> checked = checked_path(path, position);
    Bio file(checked ? BIO_new_file(checked->c_str(), "wb") : nullptr);
    if (checked && !file) function_warning("Error opening file {}", *checked);
    forget_file_status();
    return file;
}

Bio read_memory(const String& text) { return Bio(BIO_new_mem_buf(text.data(), size_of(text))); }

Bio read_text_or_file(const String& text, uint32_t position) {
    return text.view().starts_with(kFilePrefix) ? open_file(text, "rb", position) : read_memory(text);
}

Str contents_of(BIO* memory) {
    char* data = nullptr;
    const long size = BIO_get_mem_data(memory, &data);
    return string_of(data, static_cast<size_t>(size));
}

bool deliver(Reference& output, Str text) {
    if (!text) return false;
    assign(output, std::move(text));
    return true;
}

bool deliver(const String& path, uint32_t position, const Str& text) {
    const Bio file = text ? create_file(path, position) : nullptr;
    return file && BIO_write(file.get(), text->data(), size_of(*text)) == size_of(*text) && BIO_flush(file.get()) > 0;
}

Str to_pem(const X509* certificate) {
    return capture([&](BIO* out) { return PEM_write_bio_X509(out, certificate); });
}

Arr to_pem(const STACK_OF(X509) * certificates) {
    Arr list = Array::make();
    for (int at = 0; at < sk_X509_num(certificates); ++at)
        list->append(string_or_false(to_pem(sk_X509_value(certificates, at))));
    return list;
}

Certificate certificate_from(const Value& given, uint32_t position) {
    if (const auto* object = native_as<CertificateObject>(given)) {
        return Certificate(X509_up_ref(object->certificate.get()) ? object->certificate.get() : nullptr);
    }
    if (!given.is_string() && !given.is_object()) return nullptr;
    const Str text = to_string(given);
    const Bio input = read_text_or_file(*text, position);
    return Certificate(input ? PEM_read_bio_X509(input.get(), nullptr, give_passphrase, nullptr) : nullptr);
}

Certificate require_certificate(const Value& given, uint32_t position) {
    Certificate certificate = certificate_from(given, position);
    if (!certificate) function_warning("X.509 Certificate cannot be retrieved");
    return certificate;
}

Certificates certificates_from(const Value& given, uint32_t position) {
    Certificates list(sk_X509_new_null());
    const Arr items = given.is_array() ? Arr(given.as_array()) : Array::list({given});
    for (const Value& item : items->values()) {
        Certificate certificate = certificate_from(item.deref(), position);
        if (!certificate) return nullptr;
        sk_X509_push(list.get(), certificate.release());
    }
    return list;
}

Certificates certificates_in_file(const String& path, uint32_t position) {
    const std::optional<std::string> checked = checked_path(path, position);
    if (!checked) return nullptr;
    const Bio file(BIO_new_file(checked->c_str(), "rb"));
    Certificates list(sk_X509_new_null());
    ERR_set_mark();
    while (X509* next = file ? PEM_read_bio_X509(file.get(), nullptr, give_passphrase, nullptr) : nullptr)
        sk_X509_push(list.get(), next);
    ERR_pop_to_mark();
    if (sk_X509_num(list.get()) > 0) return list;
    function_warning("{}, {}", file ? "No certificates in file" : "Error opening the file", *checked);
    return nullptr;
}

KeyPair public_key_from(const Value& given, uint32_t position) {
    Str unused;
    const Value source = without_passphrase(given, unused);
    if (const auto* object = native_as<KeyObject>(source)) {
        if (!object->is_private) return shared(object->key.get());
        function_warning("Don't know how to get public key from this private key");
        return nullptr;
    }
    if (const auto* object = native_as<CertificateObject>(source))
        return KeyPair(X509_get_pubkey(object->certificate.get()));
    if (!source.is_string() && !source.is_object()) return nullptr;
    const Str text = to_string(source);
    const Bio input = read_text_or_file(*text, position);
    if (!input) return nullptr;
    ERR_set_mark();
    const Certificate certificate(PEM_read_bio_X509(input.get(), nullptr, give_passphrase, nullptr));
    ERR_pop_to_mark();
    if (certificate) return KeyPair(X509_get_pubkey(certificate.get()));
    BIO_reset(input.get());
    return KeyPair(PEM_read_bio_PUBKEY(input.get(), nullptr, give_passphrase, nullptr));
}

KeyPair private_key_from(const Value& given, uint32_t position, const String* passphrase) {
    Str phrase(const_cast<String*>(passphrase));
    const Value source = without_passphrase(given, phrase);
    if (const auto* object = native_as<KeyObject>(source)) {
        if (object->is_private) return shared(object->key.get());
        function_warning("Supplied key param is a public key");
        return nullptr;
    }
    if (native_as<CertificateObject>(source) || (!source.is_string() && !source.is_object())) return nullptr;
    const Str text = to_string(source);
    const Bio input = read_text_or_file(*text, position);
    return KeyPair(input ? PEM_read_bio_PrivateKey(input.get(), nullptr, give_passphrase, phrase.get()) : nullptr);
}

Store trust_store(const Array& locations, uint32_t position) {
    Store store(X509_STORE_new());
    bool has_file = false;
    bool has_folder = false;
    for (const Value& location : locations.values()) {
        const std::optional<std::string> path = checked_path(*to_string(location), position);
        struct stat status{};
        if (!path) continue;
        if (stat(path->c_str(), &status) != 0) {
            function_warning("Unable to stat {}", *path);
        } else if (!S_ISREG(status.st_mode)) {
            has_folder = X509_STORE_load_path(store.get(), path->c_str()) ||
                         refuse("Error loading directory {}", *path) || has_folder;
        } else {
            has_file =
                X509_STORE_load_file(store.get(), path->c_str()) || refuse("Error loading file {}", *path) || has_file;
        }
    }
    if (!has_file)
        X509_LOOKUP_load_file(X509_STORE_add_lookup(store.get(), X509_LOOKUP_file()), nullptr, X509_FILETYPE_DEFAULT);
    if (!has_folder)
        X509_LOOKUP_add_dir(X509_STORE_add_lookup(store.get(), X509_LOOKUP_hash_dir()), nullptr, X509_FILETYPE_DEFAULT);
    return store;
}

int give_passphrase(char* buffer, int capacity, int, void* passphrase) {
    if (!passphrase) return -1;
    return static_cast<int>(static_cast<String*>(passphrase)->view().copy(buffer, static_cast<size_t>(capacity)));
}

const EVP_MD* digest_from(const Value& algorithm) {
    constexpr const char* kNames[] = {"",       "sha1",   "md5",    "md4",    "",         "",
                                      "sha224", "sha256", "sha384", "sha512", "ripemd160"};
    if (algorithm.is_string()) return EVP_get_digestbyname(algorithm.as_string().c_str());
    const auto number = static_cast<uint64_t>(algorithm.as_int());
    return number < std::size(kNames) ? EVP_get_digestbyname(kNames[number]) : nullptr;
}

const EVP_CIPHER* cipher_named(const String& name) {
    // Fetching a cipher from its provider costs more than a short encryption does.
    struct Fetched : LastingState {
        std::map<std::string, Owned<EVP_CIPHER, EVP_CIPHER_free>, std::less<>> by_name;
    };
    auto& fetched = state<Fetched>().by_name;
    if (const auto known = fetched.find(name.view()); known != fetched.end()) return known->second.get();
    ERR_set_mark();
    EVP_CIPHER* provided = name.contains_nul() ? nullptr : EVP_CIPHER_fetch(nullptr, name.c_str(), nullptr);
    ERR_pop_to_mark();
    if (provided) fetched[std::string(name.view())].reset(provided);
    const EVP_CIPHER* cipher = provided ? provided : EVP_get_cipherbyname(name.c_str());
    if (!cipher) function_warning("Unknown cipher algorithm");
    return cipher;
}

const EVP_CIPHER* cipher_numbered(int64_t number) {
    constexpr const char* kNames[] = {"rc2-40-cbc",   "rc2-cbc",     "rc2-64-cbc",  "des-cbc",
                                      "des-ede3-cbc", "aes-128-cbc", "aes-192-cbc", "aes-256-cbc"};
    return number >= 0 && number < std::ssize(kNames) ? EVP_get_cipherbyname(kNames[number]) : nullptr;
}

Str fingerprint(const X509* certificate, const String& algorithm, bool is_binary) {
    const EVP_MD* digest = digest_from(algorithm);
    unsigned char sum[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    if (!digest || !X509_digest(certificate, digest, sum, &size)) {
        function_warning("{}", digest ? "Could not generate signature" : "Unknown digest algorithm");
        return nullptr;
    }
    return is_binary ? string_of(sum, size) : to_hex(*string_of(sum, size));
}

Arr name_fields(const X509_NAME* name, bool uses_short_names) {
    Arr fields = Array::make();
    for (int at = 0; at < X509_NAME_entry_count(name); ++at) {
        const X509_NAME_ENTRY* entry = X509_NAME_get_entry(name, at);
        const int id = OBJ_obj2nid(X509_NAME_ENTRY_get_object(entry));
        unsigned char* utf8 = nullptr;
        const int size = ASN1_STRING_to_UTF8(&utf8, X509_NAME_ENTRY_get_data(entry));
        if (size < 0) continue;
        Value text = string_of(Owned<unsigned char, free_memory>(utf8).get(), static_cast<size_t>(size));
        Value& field = fields->find_or_add(Key::name(intern(uses_short_names ? OBJ_nid2sn(id) : OBJ_nid2ln(id))));
        if (field.is_string()) field = Array::list({field});
        (field.is_array() ? field.mutable_array().append({}) : field) = std::move(text);
    }
    return fields;
}

Value make_certificate_object(Certificate certificate) {
    if (!certificate) return false;
    Ref<CertificateObject> object = make_native<CertificateObject>(builtin_class("OpenSSLCertificate"));
    object->certificate = std::move(certificate);
    return object;
}

Value make_key_object(KeyPair key, bool is_private) {
    if (!key) return false;
    Ref<KeyObject> object = make_native<KeyObject>(builtin_class("OpenSSLAsymmetricKey"));
    object->key = std::move(key);
    object->is_private = is_private;
    return object;
}

}  // namespace tusk::ext::ssl
