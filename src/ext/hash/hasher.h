// The algorithms of `hash()`, behind one interface.
#pragma once

#include <memory>

#include "ext/hash/saved_state.h"

namespace tusk::ext {

class Hasher {
public:
    virtual ~Hasher() = default;

    virtual void update(std::string_view bytes) = 0;
    /// The digest's bytes. This ends the hasher's use.
    virtual Str finish() = 0;
    virtual std::unique_ptr<Hasher> clone() const = 0;
    /// Saves or restores the state. False if this kind of hasher cannot.
    virtual bool exchange(SavedState&) { return false; }
};

/// The base of a hasher that can be cloned by copying it.
template <class Self>
class CopyableHasher : public Hasher {
public:
    std::unique_ptr<Hasher> clone() const override { return std::make_unique<Self>(static_cast<const Self&>(*this)); }
};

struct HashAlgorithm {
    static std::span<const HashAlgorithm> all();
    /// In any case; null if unknown.
    static const HashAlgorithm* find(std::string_view name);

    /// `find` for argument 1 of a builtin: these throw in place of giving null.
    static const HashAlgorithm& require(const String& name);
    static const HashAlgorithm& require_cryptographic(const String& name);

    bool is_cryptographic() const { return block_size != 0; }
    /// An HMAC; for cryptographic algorithms only.
    std::unique_ptr<Hasher> start_keyed(std::string_view key) const;

    std::string_view name;
    std::unique_ptr<Hasher> (*start)(const Array& options);
    size_t block_size = 0;
    /// Where a hasher costs much to start: the digest of a whole text, without options.
    Str (*digest_at_once)(std::string_view bytes) = nullptr;
};

/// The "seed" option, with a deprecation that ends in `otherwise` if it is no integer.
uint64_t seed_option(const Array& options, std::string_view otherwise = "the same as setting the seed to 0");

/// The words one after another, each with its highest byte first.
template <class... Words>
Str big_endian_bytes(Words... words) {
    Str bytes = String::allocate((sizeof(Words) + ...));
    char* out = bytes->data();
    const auto write = [&](auto word) {
        for (size_t i = sizeof(word); i-- > 0;) *out++ = static_cast<char>(word >> (8 * i));
    };
    (write(words), ...);
    return bytes;
}

}  // namespace tusk::ext
