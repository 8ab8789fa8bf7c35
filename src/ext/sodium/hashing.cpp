// Hashes, authentication tags, and keys made from keys or passwords.
#include "ext/sodium/hashing.stub.h"

#include "ext/sodium/common.h"

namespace tusk::ext {
namespace {

using namespace sodium;

size_t hash_size(int64_t length) {
    if (length < crypto_generichash_BYTES_MIN || length > crypto_generichash_BYTES_MAX)
        fail("unsupported output length");
    return static_cast<size_t>(length);
}

const uint8_t* hash_key(const String& key) {
    if (!key.is_empty() &&
        (key.size() < crypto_generichash_KEYBYTES_MIN || key.size() > crypto_generichash_KEYBYTES_MAX))
        fail("unsupported key length");
    return bytes(key);
}

/// The state in a variable, copied to where it is aligned.
struct HashState {
    explicit HashState(Reference& variable) : text(writable_string(variable)) {
        if (!text) fail("must be a reference to a state", 1);
        if (text->size() != sizeof(state)) fail("incorrect state length");
        std::memcpy(&state, text->data(), sizeof(state));
        // libsodium trusts the count of buffered bytes, which a script could have changed.
        constexpr size_t kCountOffset = 352;
        size_t buffered = 0;
        std::memcpy(&buffered, text->data() + kCountOffset, sizeof(buffered));
        if (buffered > 256) fail("internal error");
    }
    ~HashState() { sodium_memzero(&state, sizeof(state)); }

    crypto_generichash_state state;
    String* text;
};

uint64_t positive(int64_t number, uint32_t position) {
    if (number <= 0) fail("must be greater than 0", position);
    return static_cast<uint64_t>(number);
}

const char* password_text(const String& password) {
    if (password.is_empty()) warning("empty password");
    prepare();
    return password.data();
}

void check_argon_limits(int64_t operations, int64_t memory, uint32_t position) {
    positive(operations, position);
    if (positive(memory, position + 1) < crypto_pwhash_MEMLIMIT_MIN)
        fail(fmt::format("must be greater than or equal to {}", crypto_pwhash_MEMLIMIT_MIN), position + 1);
}

void check_scrypt_limits(int64_t operations, int64_t memory, uint32_t position) {
    constexpr uint64_t kOperations = crypto_pwhash_scryptsalsa208sha256_OPSLIMIT_INTERACTIVE;
    constexpr uint64_t kMemory = crypto_pwhash_scryptsalsa208sha256_MEMLIMIT_INTERACTIVE;
    if (positive(operations, position) < kOperations)
        fail(fmt::format("must be greater than or equal to {}", kOperations), position);
    if (positive(memory, position + 1) < kMemory)
        fail(fmt::format("must be greater than or equal to {}", kMemory), position + 1);
}

}  // namespace

Str php_sodium_crypto_auth_keygen() { return random_key(); }

Str php_sodium_crypto_auth(String& message, String& key) {
    Output tag(crypto_auth_BYTES);
    return tag.checked(
        crypto_auth(tag, bytes(message), message.size(), sized(key, 2, crypto_auth_KEYBYTES, "AUTH_KEYBYTES")));
}

bool php_sodium_crypto_auth_verify(String& tag, String& message, String& key) {
    sized(key, 3, crypto_auth_KEYBYTES, "AUTH_KEYBYTES");
    return crypto_auth_verify(sized(tag, 1, crypto_auth_BYTES, "AUTH_BYTES"), bytes(message), message.size(),
                              bytes(key)) == 0;
}

Str php_sodium_crypto_shorthash_keygen() { return random_key(crypto_shorthash_KEYBYTES); }

Str php_sodium_crypto_shorthash(String& message, String& key) {
    Output hash(crypto_shorthash_BYTES);
    return hash.checked(crypto_shorthash(hash, bytes(message), message.size(),
                                         sized(key, 2, crypto_shorthash_KEYBYTES, "SHORTHASH_KEYBYTES")));
}

Str php_sodium_crypto_generichash_keygen() { return random_key(); }

Str php_sodium_crypto_generichash(String& message, String& key, int64_t length) {
    Output hash(hash_size(length));
    return hash.checked(
        crypto_generichash(hash, hash.size(), bytes(message), message.size(), hash_key(key), key.size()));
}

Str php_sodium_crypto_generichash_init(String& key, int64_t length) {
    const size_t size = hash_size(length);
    crypto_generichash_state state{};
    crypto_generichash_init(&state, hash_key(key), key.size(), size);
    Str text = String::make({reinterpret_cast<const char*>(&state), sizeof(state)});
    sodium_memzero(&state, sizeof(state));
    return text;
}

Value php_sodium_crypto_generichash_update(Reference& variable, String& message) {
    HashState hash(variable);
    crypto_generichash_update(&hash.state, bytes(message), message.size());
    std::memcpy(hash.text->data(), &hash.state, sizeof(hash.state));
    return true;
}

Str php_sodium_crypto_generichash_final(Reference& variable, int64_t length) {
    HashState hash(variable);
    Output digest(hash_size(length));
    sodium_memzero(hash.text->data(), hash.text->size());
    return digest.checked(crypto_generichash_final(&hash.state, digest, digest.size()));
}

Str php_sodium_crypto_kdf_keygen() { return random_key(); }

Str php_sodium_crypto_kdf_derive_from_key(int64_t length, int64_t id, String& context, String& key) {
    if (length < crypto_kdf_BYTES_MIN) fail("must be greater than or equal to SODIUM_CRYPTO_KDF_BYTES_MIN", 1);
    if (length > crypto_kdf_BYTES_MAX) fail("must be less than or equal to SODIUM_CRYPTO_KDF_BYTES_MAX", 1);
    if (id < 0) fail("must be greater than or equal to 0", 2);
    sized(context, 3, crypto_kdf_CONTEXTBYTES, "KDF_CONTEXTBYTES");
    Output subkey(static_cast<size_t>(length));
    return subkey.checked(crypto_kdf_derive_from_key(subkey, subkey.size(), static_cast<uint64_t>(id), context.data(),
                                                     sized(key, 4, crypto_kdf_KEYBYTES, "KDF_BYTES_MIN")));
}

Str php_sodium_crypto_pwhash(int64_t length, String& password, String& salt, int64_t operations, int64_t memory,
                             int64_t algorithm) {
    Output key(positive(length, 1));
    check_argon_limits(operations, memory, 4);
    if (algorithm != crypto_pwhash_ALG_ARGON2I13 && algorithm != crypto_pwhash_ALG_ARGON2ID13)
        fail("unsupported password hashing algorithm");
    const char* text = password_text(password);
    return key.checked(crypto_pwhash(
        key, key.size(), text, password.size(), sized(salt, 3, crypto_pwhash_SALTBYTES, "PWHASH_SALTBYTES"),
        static_cast<uint64_t>(operations), static_cast<size_t>(memory), static_cast<int>(algorithm)));
}

Str php_sodium_crypto_pwhash_str(String& password, int64_t operations, int64_t memory) {
    check_argon_limits(operations, memory, 2);
    char hash[crypto_pwhash_STRBYTES];
    if (crypto_pwhash_str(hash, password_text(password), password.size(), static_cast<uint64_t>(operations),
                          static_cast<size_t>(memory)) != 0)
        fail("internal error");
    return String::make(hash);
}

bool php_sodium_crypto_pwhash_str_verify(String& hash, String& password) {
    return crypto_pwhash_str_verify(hash.c_str(), password_text(password), password.size()) == 0;
}

bool php_sodium_crypto_pwhash_str_needs_rehash(String& hash, int64_t operations, int64_t memory) {
    prepare();
    return crypto_pwhash_str_needs_rehash(hash.c_str(), static_cast<uint64_t>(operations),
                                          static_cast<size_t>(memory)) != 0;
}

Str php_sodium_crypto_pwhash_scryptsalsa208sha256(int64_t length, String& password, String& salt, int64_t operations,
                                                  int64_t memory) {
    Output key(positive(length, 1));
    const char* text = password_text(password);
    sized(salt, 3, crypto_pwhash_scryptsalsa208sha256_SALTBYTES, "PWHASH_SCRYPTSALSA208SHA256_SALTBYTES");
    check_scrypt_limits(operations, memory, 4);
    return key.checked(crypto_pwhash_scryptsalsa208sha256(key, key.size(), text, password.size(), bytes(salt),
                                                          static_cast<uint64_t>(operations),
                                                          static_cast<size_t>(memory)));
}

Str php_sodium_crypto_pwhash_scryptsalsa208sha256_str(String& password, int64_t operations, int64_t memory) {
    check_scrypt_limits(operations, memory, 2);
    Output hash(crypto_pwhash_scryptsalsa208sha256_STRBYTES - 1);
    return hash.checked(crypto_pwhash_scryptsalsa208sha256_str(hash.characters(), password_text(password),
                                                               password.size(), static_cast<uint64_t>(operations),
                                                               static_cast<size_t>(memory)));
}

bool php_sodium_crypto_pwhash_scryptsalsa208sha256_str_verify(String& hash, String& password) {
    const char* text = password_text(password);
    if (hash.size() == crypto_pwhash_scryptsalsa208sha256_STRBYTES - 1)
        return crypto_pwhash_scryptsalsa208sha256_str_verify(hash.c_str(), text, password.size()) == 0;
    warning("wrong size for the hashed password");
    return false;
}

}  // namespace tusk::ext
