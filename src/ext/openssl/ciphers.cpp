// Symmetric ciphers, digests and key derivation.
#include <set>

#include "base/ascii.h"
#include "ext/openssl/common.h"
#include "ext/standard/bytes.h"
#include "ext/standard/encodings.h"

#include "ext/openssl/ciphers.stub.h"

namespace tusk::ext {

using namespace ssl;

namespace {

enum CipherOption : uint8_t { kRawData = 1, kNoPadding = 2, kKeepsKeyLength = 4 };

/// One encryption or decryption. Its steps return false on failure, some after a warning.
class CipherRun {
public:
    CipherRun(const EVP_CIPHER* cipher, bool encrypts) : cipher_(cipher), encrypts_(encrypts) {}

    /// The CBC ciphers with an HMAC have the flag only for the sake of TLS records.
    bool is_authenticated() const {
        return (EVP_CIPHER_get_flags(cipher_) & EVP_CIPH_FLAG_AEAD_CIPHER) &&
               EVP_CIPHER_get_mode(cipher_) != EVP_CIPH_CBC_MODE;
    }

    /// When encrypting, only the size of the tag counts.
    bool start(const String& key, const String& iv, const char* tag, int tag_size, int64_t options) {
        if (encrypts_ && iv.is_empty() && EVP_CIPHER_get_iv_length(cipher_) > 0 && !is_authenticated()) {
            function_warning("Using an empty Initialization Vector (iv) is potentially insecure and not recommended");
        }
        std::string fitted_iv(iv.view());
        if (!EVP_CipherInit_ex(context_.get(), cipher_, nullptr, nullptr, nullptr, encrypts_) || !fit_iv(fitted_iv) ||
            !set_tag(tag, tag_size)) {
            return false;
        }
        std::string fitted_key(key.view());
        const auto usual_size = static_cast<size_t>(EVP_CIPHER_get_key_length(cipher_));
        if (key.size() > usual_size || (key.size() < usual_size && (options & kKeepsKeyLength))) {
            const bool is_set = EVP_CIPHER_CTX_set_key_length(context_.get(), size_of(key, 3)) > 0;
            if (!is_set && key.size() < usual_size) return refuse("Key length cannot be set for the cipher algorithm");
        }
        fitted_key.resize(std::max(key.size(), usual_size));
        const bool has_started =
            EVP_CipherInit_ex(context_.get(), nullptr, nullptr, raw(fitted_key), raw(fitted_iv), encrypts_);
        OPENSSL_cleanse(fitted_key.data(), fitted_key.size());
        if (options & kNoPadding) EVP_CIPHER_CTX_set_padding(context_.get(), 0);
        return has_started;
    }

    /// Null on failure.
    Str process(const String& data, const String& associated) {
        int size = 0;
        if (is_ccm() && !EVP_CipherUpdate(context_.get(), nullptr, &size, nullptr, size_of(data))) {
            function_warning("Setting of data length failed");
            return nullptr;
        }
        if (is_authenticated() &&
            !EVP_CipherUpdate(context_.get(), nullptr, &size, bytes(associated), size_of(associated, 7))) {
            function_warning("Setting of additional application data failed");
            return nullptr;
        }
        Str result = String::allocate(data.size() + 2 * EVP_MAX_BLOCK_LENGTH);
        int last_size = 0;
        if (EVP_CipherUpdate(context_.get(), writable_bytes(result), &size, bytes(data), size_of(data)) <= 0)
            return nullptr;
        const bool is_complete = is_ccm() && !encrypts_;
        if (!is_complete && EVP_CipherFinal_ex(context_.get(), writable_bytes(result) + size, &last_size) <= 0)
            return nullptr;
        String::resize(result, static_cast<size_t>(size) + static_cast<size_t>(last_size));
        return result;
    }

    /// Null on failure.
    Str tag(int size) {
        unsigned char buffer[EVP_MAX_BLOCK_LENGTH];
        const bool has_tag = size > 0 && size <= std::ssize(buffer) && control(EVP_CTRL_AEAD_GET_TAG, size, buffer);
        return has_tag ? string_of(buffer, static_cast<size_t>(size)) : nullptr;
    }

private:
    static const unsigned char* raw(const std::string& text) {
        return reinterpret_cast<const unsigned char*>(text.data());
    }
    bool is_ccm() const { return EVP_CIPHER_get_mode(cipher_) == EVP_CIPH_CCM_MODE; }
    bool control(int request, int number, const void* data = nullptr) {
        return EVP_CIPHER_CTX_ctrl(context_.get(), request, number, const_cast<void*>(data)) > 0;
    }

    bool fit_iv(std::string& iv) {
        const auto expected = static_cast<size_t>(EVP_CIPHER_get_iv_length(cipher_));
        // For CCM, the size that OpenSSL tells is not the one that it starts with.
        if (iv.size() == expected && !is_ccm()) return true;
        if (is_authenticated()) {
            return (iv.size() <= INT_MAX && control(EVP_CTRL_AEAD_SET_IVLEN, static_cast<int>(iv.size()))) ||
                   refuse("Setting of IV length for AEAD mode failed");
        }
        if (iv.size() > expected) {
            function_warning(
                "IV passed is {} bytes long which is longer than the {} expected by selected cipher, truncating",
                iv.size(), expected);
        } else if (!iv.empty()) {
            function_warning(
                "IV passed is only {} bytes long, cipher expects an IV of precisely {} bytes, padding with \\0",
                iv.size(), expected);
        }
        iv.resize(expected);
        return true;
    }

    bool set_tag(const char* expected, int size) {
        const bool needs_size = EVP_CIPHER_get_mode(cipher_) == EVP_CIPH_OCB_MODE || (encrypts_ && is_ccm());
        if (needs_size && !control(EVP_CTRL_AEAD_SET_TAG, size))
            return refuse("Setting tag length for AEAD cipher failed");
        if (!expected || size == 0) return true;
        if (is_authenticated())
            return control(EVP_CTRL_AEAD_SET_TAG, size, expected) ||
                   refuse("Setting tag for AEAD cipher decryption failed");
        function_warning("The tag cannot be used because the cipher algorithm does not support AEAD");
        return true;
    }

    CipherContext context_{EVP_CIPHER_CTX_new()};
    const EVP_CIPHER* cipher_;
    bool encrypts_;
};

Value cipher_property(const String& name, int (*property)(const EVP_CIPHER*)) {
    if (name.is_empty()) throw_argument_value_error(1, "must not be empty");
    const EVP_CIPHER* cipher = cipher_named(name);
    return cipher ? Value(property(cipher)) : Value(false);
}

struct Names {
    bool has_aliases;
    std::set<std::string> sorted{};

    Arr list() const {
        Arr names = Array::make(sorted.size());
        for (const std::string& name : sorted) names->append(Value::string(name));
        return names;
    }
};

}  // namespace

static Value php_openssl_encrypt(String& data, String& algorithm, String& key, int64_t options, String& iv,
                                 Reference* tag, String& associated, int64_t tag_length) {
    const EVP_CIPHER* cipher = cipher_named(algorithm);
    if (!cipher) return false;
    if (tag_length != static_cast<int>(tag_length)) throw_argument_value_error(8, "is too long");
    CipherRun run(cipher, true);
    const Str result =
        run.start(key, iv, nullptr, static_cast<int>(tag_length), options) ? run.process(data, associated) : nullptr;
    if (!result) return false;
    if (run.is_authenticated()) {
        if (!tag) return refuse("A tag should be provided when using AEAD mode");
        if (!deliver(*tag, run.tag(static_cast<int>(tag_length)))) return refuse("Retrieving verification tag failed");
    } else if (tag) {
        assign(*tag, Value());
    }
    return options & kRawData ? result : base64_encode(*result);
}

static Value php_openssl_decrypt(String& data, String& algorithm, String& key, int64_t options, String& iv, String* tag,
                                 String& associated) {
    if (algorithm.is_empty()) throw_argument_value_error(2, "must not be empty");
    const EVP_CIPHER* cipher = cipher_named(algorithm);
    if (!cipher) return false;
    const Str encrypted = options & kRawData ? Str(data) : base64_decode(data, false);
    if (!encrypted) return refuse("Failed to base64 decode the input");
    CipherRun run(cipher, false);
    if (!run.start(key, iv, tag ? tag->data() : nullptr, tag ? size_of(*tag, 6) : 0, options)) return false;
    // Without a tag, some ciphers would give the text unchecked.
    if (run.is_authenticated() && (!tag || tag->is_empty())) return false;
    return string_or_false(run.process(*encrypted, associated));
}

static Value php_openssl_cipher_iv_length(String& name) { return cipher_property(name, EVP_CIPHER_get_iv_length); }
static Value php_openssl_cipher_key_length(String& name) { return cipher_property(name, EVP_CIPHER_get_key_length); }

static Value php_openssl_digest(String& data, String& algorithm, bool is_binary) {
    const EVP_MD* digest = digest_from(algorithm);
    if (!digest) return refuse("Unknown digest algorithm");
    unsigned char sum[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    if (!EVP_Digest(data.data(), data.size(), sum, &size, digest, nullptr)) return false;
    return is_binary ? string_of(sum, size) : to_hex(*string_of(sum, size));
}

static Value php_openssl_pbkdf2(String& password, String& salt, int64_t length, int64_t iterations, String& algorithm) {
    if (length <= 0) throw_argument_value_error(3, "must be greater than 0");
    if (length > INT_MAX) throw_argument_value_error(3, "is too long");
    if (iterations != static_cast<int>(iterations)) throw_argument_value_error(4, "is too long");
    const EVP_MD* digest = algorithm.is_empty() ? EVP_sha1() : digest_from(algorithm);
    if (!digest) return refuse("Unknown digest algorithm");
    const Str key = String::allocate(static_cast<size_t>(length));
    const bool is_derived =
        PKCS5_PBKDF2_HMAC(password.data(), size_of(password), bytes(salt), size_of(salt, 2),
                          static_cast<int>(iterations), digest, static_cast<int>(length), writable_bytes(key));
    return is_derived ? Value(key) : Value(false);
}

static Arr php_openssl_get_md_methods(bool has_aliases) {
    Names names{has_aliases};
    const auto add = [](const OBJ_NAME* entry, void* target) {
        auto& found = *static_cast<Names*>(target);
        if (found.has_aliases || !entry->alias)
            found.sorted.insert(entry->alias ? entry->name : ascii::lowercase(entry->name));
    };
    OPENSSL_init_crypto(OPENSSL_INIT_ADD_ALL_DIGESTS, nullptr);
    OBJ_NAME_do_all(OBJ_NAME_TYPE_MD_METH, add, &names);
    return names.list();
}

static Arr php_openssl_get_cipher_methods(bool has_aliases) {
    Names names{has_aliases};
    const auto add_cipher = [](EVP_CIPHER* cipher, void* target) {
        const auto add = [](const char* name, void* found) {
            static_cast<Names*>(found)->sorted.insert(ascii::lowercase(name));
        };
        if (static_cast<Names*>(target)->has_aliases) EVP_CIPHER_names_do_all(cipher, add, target);
        add(EVP_CIPHER_get0_name(cipher), target);
    };
    EVP_CIPHER_do_all_provided(nullptr, add_cipher, &names);
    return names.list();
}

}  // namespace tusk::ext
