// What is done with a key pair: signing, encryption, sealing and key agreement.
#include <openssl/rsa.h>

#include "ext/openssl/common.h"

#include "ext/openssl/signatures.stub.h"

namespace tusk::ext {

using namespace ssl;

namespace {

using DigestContext = Owned<EVP_MD_CTX, EVP_MD_CTX_free>;

/// One of RSA's four raw operations.
struct Transform {
    int (*start)(EVP_PKEY_CTX*);
    int (*run)(EVP_PKEY_CTX*, unsigned char*, size_t*, const unsigned char*, size_t);
};

/// Calls `produce` for the size, unless that is given, and then for the bytes. Null on failure.
template <class Produce>
Str produce_bytes(Produce produce, size_t size = 0) {
    if (size == 0 && produce(nullptr, &size) <= 0) return nullptr;
    Str result = String::allocate(size);
    if (produce(writable_bytes(result), &size) <= 0) return nullptr;
    String::resize(result, size);
    return result;
}

bool transform(Transform operation, EVP_PKEY* key, const String& data, Reference& output, int64_t padding,
               const String* digest_name = nullptr) {
    const EVP_MD* digest = digest_name ? digest_from(*digest_name) : nullptr;
    if (digest_name && !digest) return refuse("Unknown digest algorithm: {}", *digest_name);
    const KeyContext context(EVP_PKEY_CTX_new(key, nullptr));
    if (!context || operation.start(context.get()) <= 0 ||
        EVP_PKEY_CTX_set_rsa_padding(context.get(), static_cast<int>(padding)) <= 0)
        return false;
    if (digest && padding == RSA_PKCS1_OAEP_PADDING && EVP_PKEY_CTX_set_rsa_oaep_md(context.get(), digest) <= 0)
        return false;
    return deliver(output, produce_bytes([&](unsigned char* out, size_t* size) {
                       return operation.run(context.get(), out, size, bytes(data), data.size());
                   }));
}

/// Nothing after a warning; null, for algorithm 0, where the key takes no digest.
std::optional<const EVP_MD*> signing_digest(const Value& algorithm) {
    const EVP_MD* digest = digest_from(algorithm);
    if (digest || (algorithm.is_int() && algorithm.as_int() == 0)) return digest;
    function_warning("Unknown digest algorithm");
    return std::nullopt;
}

bool set_padding(EVP_PKEY_CTX* context, const EVP_PKEY* key, int64_t padding) {
    if (padding == 0) return true;
    if (!EVP_PKEY_is_a(key, "RSA")) return refuse("Padding parameter is only supported for RSA keys");
    if (padding != RSA_PKCS1_PADDING && padding != RSA_PKCS1_PSS_PADDING) return refuse("Unknown padding type");
    return EVP_PKEY_CTX_set_rsa_padding(context, static_cast<int>(padding)) > 0;
}

Value derive(EVP_PKEY* key, EVP_PKEY* peer, size_t size) {
    const KeyContext context(EVP_PKEY_CTX_new(key, nullptr));
    if (!context || EVP_PKEY_derive_init(context.get()) <= 0 || EVP_PKEY_derive_set_peer(context.get(), peer) <= 0)
        return false;
    return string_or_false(produce_bytes(
        [&](unsigned char* out, size_t* made) { return EVP_PKEY_derive(context.get(), out, made); }, size));
}

/// The rest of a sealing or opening; null on failure.
Str run_envelope(EVP_CIPHER_CTX* context, const String& data) {
    Str result = String::allocate(data.size() + 2 * EVP_MAX_BLOCK_LENGTH);
    int size = 0;
    int last_size = 0;
    if (!EVP_CipherUpdate(context, writable_bytes(result), &size, bytes(data), size_of(data)) ||
        !EVP_CipherFinal_ex(context, writable_bytes(result) + size, &last_size) || size + last_size == 0) {
        return nullptr;
    }
    String::resize(result, static_cast<size_t>(size) + static_cast<size_t>(last_size));
    return result;
}

}  // namespace

static bool php_openssl_private_encrypt(String& data, Reference& output, const Value& given, int64_t padding) {
    const KeyPair key = private_key_from(given, 3);
    if (!key) return refuse("key param is not a valid private key");
    return transform({EVP_PKEY_sign_init, EVP_PKEY_sign}, key.get(), data, output, padding);
}

static bool php_openssl_private_decrypt(String& data, Reference& output, const Value& given, int64_t padding,
                                        String* digest) {
    const KeyPair key = private_key_from(given, 3);
    if (!key) return refuse("key parameter is not a valid private key");
    return transform({EVP_PKEY_decrypt_init, EVP_PKEY_decrypt}, key.get(), data, output, padding, digest);
}

static bool php_openssl_public_encrypt(String& data, Reference& output, const Value& given, int64_t padding,
                                       String* digest) {
    const KeyPair key = public_key_from(given, 3);
    if (!key) return refuse("key parameter is not a valid public key");
    return transform({EVP_PKEY_encrypt_init, EVP_PKEY_encrypt}, key.get(), data, output, padding, digest);
}

static bool php_openssl_public_decrypt(String& data, Reference& output, const Value& given, int64_t padding) {
    const KeyPair key = public_key_from(given, 3);
    if (!key) return refuse("key parameter is not a valid public key");
    return transform({EVP_PKEY_verify_recover_init, EVP_PKEY_verify_recover}, key.get(), data, output, padding);
}

static bool php_openssl_sign(String& data, Reference& signature, const Value& given, const Value& algorithm,
                             int64_t padding) {
    const KeyPair key = private_key_from(given, 3);
    if (!key) return refuse("Supplied key param cannot be coerced into a private key");
    const auto digest = signing_digest(algorithm);
    const DigestContext context(EVP_MD_CTX_new());
    EVP_PKEY_CTX* signer = nullptr;
    if (!digest || EVP_DigestSignInit(context.get(), &signer, *digest, nullptr, key.get()) <= 0 ||
        !set_padding(signer, key.get(), padding))
        return false;
    return deliver(signature, produce_bytes([&](unsigned char* out, size_t* size) {
                       return EVP_DigestSign(context.get(), out, size, bytes(data), data.size());
                   }));
}

static Value php_openssl_verify(String& data, String& signature, const Value& given, const Value& algorithm,
                                int64_t padding) {
    const auto digest = signing_digest(algorithm);
    if (!digest) return false;
    const KeyPair key = public_key_from(given, 3);
    if (!key) return refuse("Supplied key param cannot be coerced into a public key");
    const DigestContext context(EVP_MD_CTX_new());
    EVP_PKEY_CTX* verifier = nullptr;
    if (EVP_DigestVerifyInit(context.get(), &verifier, *digest, nullptr, key.get()) <= 0 ||
        !set_padding(verifier, key.get(), padding))
        return -1;
    return std::max(EVP_DigestVerify(context.get(), bytes(signature), signature.size(), bytes(data), data.size()), -1);
}

static Value php_openssl_seal(String& data, Reference& sealed, Reference& encrypted_keys, const Array& recipients,
                              String& algorithm, Reference* iv_output) {
    if (recipients.is_empty()) throw_argument_value_error(4, "must not be empty");
    const EVP_CIPHER* cipher = cipher_named(algorithm);
    if (!cipher) return false;
    const auto iv_size = static_cast<size_t>(EVP_CIPHER_get_iv_length(cipher));
    if (iv_size > 0 && !iv_output) throw_argument_value_error(6, "cannot be null for the chosen cipher algorithm");
    std::vector<KeyPair> owners;
    std::vector<EVP_PKEY*> keys;
    std::vector<Str> wrapped;
    std::vector<unsigned char*> buffers;
    for (const Value& recipient : recipients.values()) {
        EVP_PKEY* key = keys.emplace_back(owners.emplace_back(public_key_from(recipient.deref(), 4)).get());
        if (!key) return refuse("Not a public key ({}th member of pubkeys)", keys.size());
        buffers.push_back(
            writable_bytes(wrapped.emplace_back(String::allocate(static_cast<size_t>(EVP_PKEY_get_size(key))))));
    }
    std::vector<int> sizes(keys.size());
    unsigned char iv[EVP_MAX_IV_LENGTH];
    const CipherContext context(EVP_CIPHER_CTX_new());
    if (EVP_SealInit(context.get(), cipher, buffers.data(), sizes.data(), iv, keys.data(),
                     static_cast<int>(keys.size())) <= 0)
        return false;
    const Str result = run_envelope(context.get(), data);
    if (!deliver(sealed, result)) return false;
    Arr list = Array::make(keys.size());
    for (size_t at = 0; at < keys.size(); ++at) list->append(string_of(buffers[at], static_cast<size_t>(sizes[at])));
    assign(encrypted_keys, std::move(list));
    if (iv_output) assign(*iv_output, string_of(iv, iv_size));
    return result->size();
}

static bool php_openssl_open(String& data, Reference& output, String& encrypted_key, const Value& given,
                             String& algorithm, String* iv) {
    const KeyPair key = private_key_from(given, 4);
    if (!key) return refuse("Unable to coerce parameter 4 into a private key");
    const EVP_CIPHER* cipher = cipher_named(algorithm);
    if (!cipher) return false;
    const auto iv_size = static_cast<size_t>(EVP_CIPHER_get_iv_length(cipher));
    if (iv_size > 0 && !iv) throw_argument_value_error(6, "cannot be null for the chosen cipher algorithm");
    if (iv_size > 0 && iv->size() != iv_size) return refuse("IV length is invalid");
    const CipherContext context(EVP_CIPHER_CTX_new());
    return EVP_OpenInit(context.get(), cipher, bytes(encrypted_key), size_of(encrypted_key, 3),
                        iv_size ? bytes(*iv) : nullptr, key.get()) &&
           deliver(output, run_envelope(context.get(), data));
}

static Value php_openssl_dh_compute_key(String& public_value, Object& object) {
    EVP_PKEY* key = object.as<KeyObject>().key.get();
    const KeyPair peer(EVP_PKEY_new());
    if (!EVP_PKEY_is_a(key, "DH") || EVP_PKEY_copy_parameters(peer.get(), key) <= 0) return false;
    // OpenSSL wants the number at the full width of the prime.
    std::string padded(public_value.view());
    padded.insert(0, std::max(static_cast<size_t>(EVP_PKEY_get_size(key)), padded.size()) - padded.size(), '\0');
    if (EVP_PKEY_set1_encoded_public_key(peer.get(), reinterpret_cast<unsigned char*>(padded.data()), padded.size()) <=
        0)
        return false;
    return derive(key, peer.get(), 0);
}

static Value php_openssl_pkey_derive(const Value& public_key, const Value& private_key, int64_t length) {
    if (length != 0)
        function_deprecated("the $key_length parameter is deprecated as it is either ignored or truncates the key");
    if (length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    const KeyPair key = private_key_from(private_key, 2);
    const KeyPair peer = key ? public_key_from(public_key, 1) : nullptr;
    return peer ? derive(key.get(), peer.get(), static_cast<size_t>(length)) : Value(false);
}

}  // namespace tusk::ext
