// Encryption with a shared key.
#include "ext/sodium/symmetric.stub.h"

#include "ext/sodium/common.h"

namespace tusk::ext {
namespace {

using namespace sodium;
using StreamState = crypto_secretstream_xchacha20poly1305_state;

// The same for every cipher here.
constexpr size_t kKeySize = 32;
constexpr size_t kTagSize = 16;
constexpr size_t kLongNonceSize = 24;
constexpr size_t kStreamOverhead = crypto_secretstream_xchacha20poly1305_ABYTES;

struct Aead {
    void check(const String& nonce, const String& key) const {
        sized(nonce, 3, nonce_size, fmt::format("AEAD_{}_NPUBBYTES", name));
        sized(key, 4, kKeySize, fmt::format("AEAD_{}_KEYBYTES", name));
        if (seal == crypto_aead_aes256gcm_encrypt && !crypto_aead_aes256gcm_is_available())
            fail("AES-256-GCM is not available on this processor");
    }

    Str encrypt(const String& message, const String& extra, const String& nonce, const String& key) const {
        check(nonce, key);
        Output sealed(message.size() + kTagSize);
        return sealed.checked(seal(sealed, nullptr, bytes(message), message.size(), bytes(extra), extra.size(), nullptr,
                                   bytes(nonce), bytes(key)));
    }

    Value decrypt(const String& sealed, const String& extra, const String& nonce, const String& key) const {
        check(nonce, key);
        if (sealed.size() < kTagSize) return false;
        Output message(sealed.size() - kTagSize);
        return message.or_false(open(message, nullptr, nullptr, bytes(sealed), sealed.size(), bytes(extra),
                                     extra.size(), bytes(nonce), bytes(key)));
    }

    std::string_view name;
    size_t nonce_size;
    decltype(&crypto_aead_chacha20poly1305_encrypt) seal;
    decltype(&crypto_aead_chacha20poly1305_decrypt) open;
};

constexpr Aead kAes{"AES256GCM", 12, crypto_aead_aes256gcm_encrypt, crypto_aead_aes256gcm_decrypt};
constexpr Aead kChaCha{"CHACHA20POLY1305", 8, crypto_aead_chacha20poly1305_encrypt,
                       crypto_aead_chacha20poly1305_decrypt};
constexpr Aead kChaChaIetf{"CHACHA20POLY1305_IETF", 12, crypto_aead_chacha20poly1305_ietf_encrypt,
                           crypto_aead_chacha20poly1305_ietf_decrypt};
constexpr Aead kXChaCha{"XCHACHA20POLY1305_IETF", 24, crypto_aead_xchacha20poly1305_ietf_encrypt,
                        crypto_aead_xchacha20poly1305_ietf_decrypt};

/// Arguments 2 and `key_position` of a function whose constants start with `family`.
void check_nonce_and_key(std::string_view family, const String& nonce, const String& key, uint32_t key_position = 3) {
    sized(nonce, 2, kLongNonceSize, fmt::format("{}_NONCEBYTES", family));
    sized(key, key_position, kKeySize, fmt::format("{}_KEYBYTES", family));
}

size_t require_length(int64_t length) {
    if (length <= 0) fail("must be greater than 0", 1);
    return static_cast<size_t>(length);
}

StreamState* stream_state(Reference& variable) {
    String* state = writable_string(variable);
    if (!state) fail("must be a reference to a state", 1);
    if (state->size() != sizeof(StreamState)) fail("incorrect state length");
    return reinterpret_cast<StreamState*>(state->data());
}

const uint8_t* stream_key(const String& key, uint32_t position) {
    return sized(key, position, kKeySize, "SECRETSTREAM_XCHACHA20POLY1305_KEYBYTES");
}

}  // namespace

bool php_sodium_crypto_aead_aes256gcm_is_available() {
    prepare();
    return crypto_aead_aes256gcm_is_available();
}

Str php_sodium_crypto_aead_aes256gcm_keygen() { return random_key(); }
Str php_sodium_crypto_aead_aes256gcm_encrypt(String& message, String& extra, String& nonce, String& key) {
    return kAes.encrypt(message, extra, nonce, key);
}
Value php_sodium_crypto_aead_aes256gcm_decrypt(String& sealed, String& extra, String& nonce, String& key) {
    return kAes.decrypt(sealed, extra, nonce, key);
}

Str php_sodium_crypto_aead_chacha20poly1305_keygen() { return random_key(); }
Str php_sodium_crypto_aead_chacha20poly1305_encrypt(String& message, String& extra, String& nonce, String& key) {
    return kChaCha.encrypt(message, extra, nonce, key);
}
Value php_sodium_crypto_aead_chacha20poly1305_decrypt(String& sealed, String& extra, String& nonce, String& key) {
    return kChaCha.decrypt(sealed, extra, nonce, key);
}

Str php_sodium_crypto_aead_chacha20poly1305_ietf_keygen() { return random_key(); }
Str php_sodium_crypto_aead_chacha20poly1305_ietf_encrypt(String& message, String& extra, String& nonce, String& key) {
    return kChaChaIetf.encrypt(message, extra, nonce, key);
}
Value php_sodium_crypto_aead_chacha20poly1305_ietf_decrypt(String& sealed, String& extra, String& nonce, String& key) {
    return kChaChaIetf.decrypt(sealed, extra, nonce, key);
}

Str php_sodium_crypto_aead_xchacha20poly1305_ietf_keygen() { return random_key(); }
Str php_sodium_crypto_aead_xchacha20poly1305_ietf_encrypt(String& message, String& extra, String& nonce, String& key) {
    return kXChaCha.encrypt(message, extra, nonce, key);
}
Value php_sodium_crypto_aead_xchacha20poly1305_ietf_decrypt(String& sealed, String& extra, String& nonce, String& key) {
    return kXChaCha.decrypt(sealed, extra, nonce, key);
}

Str php_sodium_crypto_secretbox_keygen() { return random_key(); }

Str php_sodium_crypto_secretbox(String& message, String& nonce, String& key) {
    check_nonce_and_key("SECRETBOX", nonce, key);
    Output sealed(message.size() + kTagSize);
    return sealed.checked(crypto_secretbox_easy(sealed, bytes(message), message.size(), bytes(nonce), bytes(key)));
}

Value php_sodium_crypto_secretbox_open(String& sealed, String& nonce, String& key) {
    check_nonce_and_key("SECRETBOX", nonce, key);
    if (sealed.size() < kTagSize) return false;
    Output message(sealed.size() - kTagSize);
    return message.or_false(
        crypto_secretbox_open_easy(message, bytes(sealed), sealed.size(), bytes(nonce), bytes(key)));
}

Str php_sodium_crypto_secretstream_xchacha20poly1305_keygen() { return random_key(); }

Arr php_sodium_crypto_secretstream_xchacha20poly1305_init_push(String& key) {
    Output state(sizeof(StreamState));
    Output header(crypto_secretstream_xchacha20poly1305_HEADERBYTES);
    crypto_secretstream_xchacha20poly1305_init_push(reinterpret_cast<StreamState*>(state.characters()), header,
                                                    stream_key(key, 1));
    return Array::list({state.checked(), header.checked()});
}

Str php_sodium_crypto_secretstream_xchacha20poly1305_push(Reference& variable, String& message, String& extra,
                                                          int64_t tag) {
    StreamState* state = stream_state(variable);
    if (tag < 0 || tag > UINT8_MAX) fail("must be in the range of 0-255", 4);
    Output sealed(message.size() + kStreamOverhead);
    return sealed.checked(crypto_secretstream_xchacha20poly1305_push(
        state, sealed, nullptr, bytes(message), message.size(), bytes(extra), extra.size(), static_cast<uint8_t>(tag)));
}

Str php_sodium_crypto_secretstream_xchacha20poly1305_init_pull(String& header, String& key) {
    sized(header, 1, crypto_secretstream_xchacha20poly1305_HEADERBYTES, "SECRETSTREAM_XCHACHA20POLY1305_HEADERBYTES");
    Output state(sizeof(StreamState));
    return state.checked(crypto_secretstream_xchacha20poly1305_init_pull(
        reinterpret_cast<StreamState*>(state.characters()), bytes(header), stream_key(key, 2)));
}

Value php_sodium_crypto_secretstream_xchacha20poly1305_pull(Reference& variable, String& sealed, String& extra) {
    StreamState* state = stream_state(variable);
    if (sealed.size() < kStreamOverhead) return false;
    Output message(sealed.size() - kStreamOverhead);
    uint8_t tag = 0;
    if (crypto_secretstream_xchacha20poly1305_pull(state, message, nullptr, &tag, bytes(sealed), sealed.size(),
                                                   bytes(extra), extra.size()) != 0)
        return false;
    return Array::list({message.checked(), int{tag}});
}

void php_sodium_crypto_secretstream_xchacha20poly1305_rekey(Reference& variable) {
    crypto_secretstream_xchacha20poly1305_rekey(stream_state(variable));
}

Str php_sodium_crypto_stream_keygen() { return random_key(); }

Str php_sodium_crypto_stream(int64_t length, String& nonce, String& key) {
    Output stream(require_length(length));
    check_nonce_and_key("STREAM", nonce, key);
    return stream.checked(crypto_stream(stream, stream.size(), bytes(nonce), bytes(key)));
}

Str php_sodium_crypto_stream_xor(String& message, String& nonce, String& key) {
    check_nonce_and_key("STREAM", nonce, key);
    Output result(message.size());
    return result.checked(crypto_stream_xor(result, bytes(message), message.size(), bytes(nonce), bytes(key)));
}

Str php_sodium_crypto_stream_xchacha20_keygen() { return random_key(); }

Str php_sodium_crypto_stream_xchacha20(int64_t length, String& nonce, String& key) {
    Output stream(require_length(length));
    check_nonce_and_key("STREAM_XCHACHA20", nonce, key);
    return stream.checked(crypto_stream_xchacha20(stream, stream.size(), bytes(nonce), bytes(key)));
}

Str php_sodium_crypto_stream_xchacha20_xor_ic(String& message, String& nonce, int64_t counter, String& key) {
    check_nonce_and_key("STREAM_XCHACHA20", nonce, key, 4);
    Output result(message.size());
    return result.checked(crypto_stream_xchacha20_xor_ic(result, bytes(message), message.size(), bytes(nonce),
                                                         static_cast<uint64_t>(counter), bytes(key)));
}

Str php_sodium_crypto_stream_xchacha20_xor(String& message, String& nonce, String& key) {
    check_nonce_and_key("STREAM_XCHACHA20", nonce, key);
    return php_sodium_crypto_stream_xchacha20_xor_ic(message, nonce, 0, key);
}

}  // namespace tusk::ext
