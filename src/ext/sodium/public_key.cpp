// Boxes, signatures, key exchange and curve arithmetic. A key pair is the secret key followed by the public one.
#include "ext/sodium/public_key.stub.h"

#include "ext/sodium/common.h"

namespace tusk::ext {
namespace {

using namespace sodium;

/// Of public keys, seeds, points and scalars.
constexpr size_t kSize = 32;

struct KeyFamily {
    const uint8_t* part(const String& text, uint32_t position, size_t size, std::string_view constant) const {
        return sized(text, position, size, fmt::format("{}_{}BYTES", name, constant));
    }
    const uint8_t* pair(const String& text, uint32_t position) const {
        return part(text, position, secret_size + kSize, "KEYPAIR");
    }
    const uint8_t* secret(const String& text, uint32_t position) const {
        return part(text, position, secret_size, "SECRETKEY");
    }
    const uint8_t* public_key(const String& text, uint32_t position) const {
        return part(text, position, kSize, "PUBLICKEY");
    }

    Str secret_of(const String& keys) const {
        pair(keys, 1);
        return String::make(keys.view().substr(0, secret_size));
    }
    Str public_of(const String& keys) const {
        pair(keys, 1);
        return String::make(keys.view().substr(secret_size));
    }
    Str join(const String& secret_key, const String& key) const {
        secret(secret_key, 1);
        public_key(key, 2);
        return String::concat(secret_key, key);
    }
    Str from_seed(const String& seed) const {
        Output keys(secret_size + kSize);
        uint8_t* first = keys;
        return keys.checked(derive(first + secret_size, first, part(seed, 1, kSize, "SEED")));
    }

    std::string_view name;
    size_t secret_size;
    int (*derive)(uint8_t* public_key, uint8_t* secret_key, const uint8_t* seed);
};

constexpr KeyFamily kBox{"BOX", crypto_box_SECRETKEYBYTES, crypto_box_seed_keypair};
constexpr KeyFamily kExchange{"KX", crypto_kx_SECRETKEYBYTES, crypto_kx_seed_keypair};
constexpr KeyFamily kSign{"SIGN", crypto_sign_SECRETKEYBYTES, crypto_sign_seed_keypair};

Arr session_keys(decltype(&crypto_kx_client_session_keys) exchange, const String& own, const String& other) {
    const uint8_t* keys = kExchange.pair(own, 1);
    Output receiving(crypto_kx_SESSIONKEYBYTES);
    Output sending(crypto_kx_SESSIONKEYBYTES);
    const int status = exchange(receiving, sending, keys + kSize, keys, kExchange.public_key(other, 2));
    return Array::list({receiving.checked(status), sending.checked()});
}

const uint8_t* point(const String& text, uint32_t position) {
    return sized(text, position, kSize, "CORE_RISTRETTO255_BYTES");
}
const uint8_t* scalar(const String& text, uint32_t position) {
    return sized(text, position, kSize, "CORE_RISTRETTO255_SCALARBYTES");
}

/// The point or scalar that `operation` writes.
template <class Operation, class... Operands>
Str computed(Operation operation, Operands... operands) {
    Output result(kSize);
    if constexpr (std::is_void_v<decltype(operation(result, operands...))>) {
        operation(result, operands...);
        return result.checked();
    } else {
        return result.checked(operation(result, operands...));
    }
}

}  // namespace

Str php_sodium_crypto_box_keypair() { return kBox.from_seed(*random_key()); }
Str php_sodium_crypto_box_seed_keypair(String& seed) { return kBox.from_seed(seed); }
Str php_sodium_crypto_box_keypair_from_secretkey_and_publickey(String& secret, String& key) {
    return kBox.join(secret, key);
}
Str php_sodium_crypto_box_publickey(String& keys) { return kBox.public_of(keys); }
Str php_sodium_crypto_box_secretkey(String& keys) { return kBox.secret_of(keys); }
Str php_sodium_crypto_box_publickey_from_secretkey(String& secret) {
    return computed(crypto_scalarmult_base, kBox.secret(secret, 1));
}

Str php_sodium_crypto_box(String& message, String& nonce, String& pair) {
    kBox.part(nonce, 2, crypto_box_NONCEBYTES, "NONCE");
    const uint8_t* keys = kBox.pair(pair, 3);
    Output sealed(message.size() + crypto_box_MACBYTES);
    return sealed.checked(crypto_box_easy(sealed, bytes(message), message.size(), bytes(nonce), keys + kSize, keys));
}

Value php_sodium_crypto_box_open(String& sealed, String& nonce, String& pair) {
    kBox.part(nonce, 2, crypto_box_NONCEBYTES, "NONCE");
    const uint8_t* keys = kBox.pair(pair, 3);
    if (sealed.size() < crypto_box_MACBYTES) return false;
    Output message(sealed.size() - crypto_box_MACBYTES);
    return message.or_false(
        crypto_box_open_easy(message, bytes(sealed), sealed.size(), bytes(nonce), keys + kSize, keys));
}

Str php_sodium_crypto_box_seal(String& message, String& key) {
    Output sealed(message.size() + crypto_box_SEALBYTES);
    return sealed.checked(crypto_box_seal(sealed, bytes(message), message.size(), kBox.public_key(key, 2)));
}

Value php_sodium_crypto_box_seal_open(String& sealed, String& pair) {
    const uint8_t* keys = kBox.pair(pair, 2);
    if (sealed.size() < crypto_box_SEALBYTES) return false;
    Output message(sealed.size() - crypto_box_SEALBYTES);
    return message.or_false(crypto_box_seal_open(message, bytes(sealed), sealed.size(), keys + kSize, keys));
}

Str php_sodium_crypto_kx_keypair() { return kExchange.from_seed(*random_key()); }
Str php_sodium_crypto_kx_seed_keypair(String& seed) { return kExchange.from_seed(seed); }
Str php_sodium_crypto_kx_publickey(String& keys) { return kExchange.public_of(keys); }
Str php_sodium_crypto_kx_secretkey(String& keys) { return kExchange.secret_of(keys); }
Arr php_sodium_crypto_kx_client_session_keys(String& own, String& other) {
    return session_keys(crypto_kx_client_session_keys, own, other);
}
Arr php_sodium_crypto_kx_server_session_keys(String& own, String& other) {
    return session_keys(crypto_kx_server_session_keys, own, other);
}

Str php_sodium_crypto_sign_keypair() { return kSign.from_seed(*random_key()); }
Str php_sodium_crypto_sign_seed_keypair(String& seed) { return kSign.from_seed(seed); }
Str php_sodium_crypto_sign_keypair_from_secretkey_and_publickey(String& secret, String& key) {
    return kSign.join(secret, key);
}
Str php_sodium_crypto_sign_publickey(String& keys) { return kSign.public_of(keys); }
Str php_sodium_crypto_sign_secretkey(String& keys) { return kSign.secret_of(keys); }
Str php_sodium_crypto_sign_publickey_from_secretkey(String& secret) {
    return computed(crypto_sign_ed25519_sk_to_pk, kSign.secret(secret, 1));
}

Str php_sodium_crypto_sign(String& message, String& secret) {
    Output result(message.size() + crypto_sign_BYTES);
    return result.checked(crypto_sign(result, nullptr, bytes(message), message.size(), kSign.secret(secret, 2)));
}

Value php_sodium_crypto_sign_open(String& signed_message, String& key) {
    kSign.public_key(key, 2);
    if (signed_message.size() < crypto_sign_BYTES) return false;
    Output message(signed_message.size() - crypto_sign_BYTES);
    return message.or_false(
        crypto_sign_open(message, nullptr, bytes(signed_message), signed_message.size(), bytes(key)));
}

Str php_sodium_crypto_sign_detached(String& message, String& secret) {
    Output signature(crypto_sign_BYTES);
    return signature.checked(
        crypto_sign_detached(signature, nullptr, bytes(message), message.size(), kSign.secret(secret, 2)));
}

bool php_sodium_crypto_sign_verify_detached(String& signature, String& message, String& key) {
    kSign.part(signature, 1, crypto_sign_BYTES, "");
    return crypto_sign_verify_detached(bytes(signature), bytes(message), message.size(), kSign.public_key(key, 3)) == 0;
}

Str php_sodium_crypto_sign_ed25519_pk_to_curve25519(String& key) {
    Output converted(kSize);
    if (crypto_sign_ed25519_pk_to_curve25519(converted, kSign.public_key(key, 1)) != 0) fail("conversion failed");
    return converted.checked();
}
Str php_sodium_crypto_sign_ed25519_sk_to_curve25519(String& secret) {
    return computed(crypto_sign_ed25519_sk_to_curve25519, kSign.secret(secret, 1));
}

Str php_sodium_crypto_scalarmult(String& n, String& p) {
    sized(n, 1, kSize, "SCALARMULT_SCALARBYTES");
    return computed(crypto_scalarmult, bytes(n), sized(p, 2, kSize, "SCALARMULT_BYTES"));
}

Str php_sodium_crypto_scalarmult_ristretto255(String& n, String& p) {
    sized(n, 1, kSize, "SCALARMULT_RISTRETTO255_SCALARBYTES");
    Output product(kSize);
    if (crypto_scalarmult_ristretto255(product, bytes(n), sized(p, 2, kSize, "SCALARMULT_RISTRETTO255_BYTES")) != 0)
        fail("Result is identity element");
    return product.checked();
}

Str php_sodium_crypto_scalarmult_ristretto255_base(String& n) {
    Output product(kSize);
    if (crypto_scalarmult_ristretto255_base(product, sized(n, 1, kSize, "SCALARMULT_RISTRETTO255_SCALARBYTES")) != 0)
        fail("must not be zero", 1);
    return product.checked();
}

Str php_sodium_crypto_core_ristretto255_add(String& p, String& q) {
    return computed(crypto_core_ristretto255_add, point(p, 1), point(q, 2));
}
Str php_sodium_crypto_core_ristretto255_sub(String& p, String& q) {
    return computed(crypto_core_ristretto255_sub, point(p, 1), point(q, 2));
}
Str php_sodium_crypto_core_ristretto255_random() { return computed(crypto_core_ristretto255_random); }
bool php_sodium_crypto_core_ristretto255_is_valid_point(String& p) {
    return crypto_core_ristretto255_is_valid_point(point(p, 1));
}
Str php_sodium_crypto_core_ristretto255_from_hash(String& hash) {
    return computed(crypto_core_ristretto255_from_hash, sized(hash, 1, 2 * kSize, "CORE_RISTRETTO255_HASHBYTES"));
}

Str php_sodium_crypto_core_ristretto255_scalar_add(String& x, String& y) {
    return computed(crypto_core_ristretto255_scalar_add, scalar(x, 1), scalar(y, 2));
}
Str php_sodium_crypto_core_ristretto255_scalar_sub(String& x, String& y) {
    return computed(crypto_core_ristretto255_scalar_sub, scalar(x, 1), scalar(y, 2));
}
Str php_sodium_crypto_core_ristretto255_scalar_mul(String& x, String& y) {
    return computed(crypto_core_ristretto255_scalar_mul, scalar(x, 1), scalar(y, 2));
}
Str php_sodium_crypto_core_ristretto255_scalar_complement(String& s) {
    return computed(crypto_core_ristretto255_scalar_complement, scalar(s, 1));
}
Str php_sodium_crypto_core_ristretto255_scalar_negate(String& s) {
    return computed(crypto_core_ristretto255_scalar_negate, scalar(s, 1));
}
Str php_sodium_crypto_core_ristretto255_scalar_random() { return computed(crypto_core_ristretto255_scalar_random); }
Str php_sodium_crypto_core_ristretto255_scalar_invert(String& s) {
    if (sodium_is_zero(scalar(s, 1), kSize)) fail("must not be zero", 1);
    return computed(crypto_core_ristretto255_scalar_invert, bytes(s));
}
Str php_sodium_crypto_core_ristretto255_scalar_reduce(String& s) {
    return computed(crypto_core_ristretto255_scalar_reduce,
                    sized(s, 1, 2 * kSize, "CORE_RISTRETTO255_NONREDUCEDSCALARBYTES"));
}

}  // namespace tusk::ext
