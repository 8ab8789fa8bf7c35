#pragma once

#include <array>

#include "runtime/string.h"

namespace tusk::ext {

/// Remembers what was last made of each of some hundred names, at less than the cost of hashing one.
template <class T>
class NameCache {
public:
    /// Names are told apart by their size and their first and last bytes, which for short ones are all of them.
    struct Digest {
        uint64_t first = 0;
        uint64_t last = 0;
        size_t size = SIZE_MAX;

        bool operator==(const Digest&) const = default;
    };

    /// Null if `name` is not known.
    [[gnu::always_inline]] const T* find(std::string_view name) const {
        const Digest digest = digest_of(name);
        const Entry& entry = entries_[index_of(digest)];
        return entry.digest == digest && (name.size() <= 16 || *entry.name == name) ? &entry.item : nullptr;
    }

    const T& remember(const String& name, T item) {
        const Digest digest = digest_of(name);
        return (entries_[index_of(digest)] = {digest, name, std::move(item)}).item;
    }

private:
    static constexpr int kIndexBits = 9;

    struct Entry {
        Digest digest;
        Str name;
        T item{};
    };

    template <class Word>
    static uint64_t load(const char* bytes) {
        Word word;
        std::memcpy(&word, bytes, sizeof word);
        return word;
    }

    [[gnu::always_inline]] static Digest digest_of(std::string_view name) {
        const char* bytes = name.data();
        const size_t size = name.size();
        if (size >= 8) return {load<uint64_t>(bytes), load<uint64_t>(bytes + size - 8), size};
        if (size >= 4) return {load<uint32_t>(bytes), load<uint32_t>(bytes + size - 4), size};
        if (size >= 2) return {load<uint16_t>(bytes), load<uint16_t>(bytes + size - 2), size};
        return {size ? load<uint8_t>(bytes) : 0, 0, size};
    }

    static size_t index_of(const Digest& digest) {
        return ((digest.first + digest.size) * 0x9e3779b97f4a7c15 + digest.last * 0xc2b2ae3d27d4eb4f) >>
               (64 - kIndexBits);
    }

    std::array<Entry, size_t{1} << kIndexBits> entries_;
};

}  // namespace tusk::ext
