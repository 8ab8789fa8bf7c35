// PHP strings: counted bytes with a cached hash and a NUL after the end. Only a unique string may be changed.
#pragma once

#include <bit>
#include <cstring>
#include <string_view>

#include "runtime/counted.h"
#include "runtime/heap.h"

namespace tusk {

using Str = Ref<String>;
using Granule = uint8_t __attribute__((vector_size(Heap::kGranule)));

/// A bit for each byte of the outcome of comparing granules.
inline uint32_t bits_of(auto outcome) {
    using Bits = bool __attribute__((ext_vector_type(sizeof outcome)));
    return std::bit_cast<uint16_t>(__builtin_convertvector(outcome, Bits));
}

class String : public Counted {
public:
    /// Empty and one-byte strings are shared, so do not write into the result.
    static Str make(std::string_view text) {
        if (text.size() <= 1) return text.empty() ? empty() : character(text[0]);
        Str string = allocate(text.size());
        std::memcpy(string->data(), text.data(), text.size());
        return string;
    }

    /// A unique string whose bytes the caller fills in. Compute sizes that could overflow with `checked_size`.
    static Str allocate(size_t size) {
        auto* string = new (heap().allocate(block_size(size))) String(size);
        return Str::adopt(string);
    }

    static String& empty() { return *running_engine->empty_string; }
    static String& character(char byte) { return *running_engine->characters[static_cast<uint8_t>(byte)]; }
    static Str concat(std::string_view first, std::string_view second);

    /// Changes the size of a unique string, keeping its first bytes.
    static void resize(Str& string, size_t size);
    /// Appends in place where `string` is unique. `text` may be a part of it.
    static void append(Str& string, std::string_view text);

    size_t size() const { return size_; }
    bool is_empty() const { return size_ == 0; }
    char* data() { return reinterpret_cast<char*>(this + 1); }
    const char* data() const { return reinterpret_cast<const char*>(this + 1); }
    const char* c_str() const { return data(); }
    char operator[](size_t index) const { return data()[index]; }
    std::string_view view() const { return {data(), size_}; }
    operator std::string_view() const { return view(); }
    bool contains_nul() const { return std::memchr(data(), 0, size_) != nullptr; }

    /// Never zero.
    uint32_t hash() const { return known_hash() ? known_hash() : compute_hash(); }
    /// Zero if it has not been asked for yet.
    uint32_t known_hash() const { return bits_ & kHashMask; }
    static uint32_t hash_of(std::string_view text);
    bool is_interned() const { return bits_ & kInterned; }

    /// Whether someone has checked the encoding already, as `preg_*` and `mb_*` would otherwise do on each call.
    bool is_known_utf8() const { return bits_ & kUtf8; }
    void mark_utf8() const { bits_ |= kUtf8; }
    /// Call after changing bytes in place.
    void forget_hash() { bits_ = 0; }

    /// Lengthens a unique string if its block has room, and returns where the new bytes go; otherwise null.
    char* try_extend(size_t extra) {
        if (block_size(size_ + extra) > Heap::usable_size(this, block_size(size_))) return nullptr;
        char* end = data() + size_;
        set_size(size_ + extra);
        return end;
    }

    static constexpr size_t block_size(size_t size) { return sizeof(String) + size + 1; }

    /// `==` without a call, for strings that are likely to be equal and short, as keys with one hash are.
    [[gnu::always_inline]] bool has_text_of(const String& other) const {
        if (this == &other) return true;
        if (size_ != other.size_) return false;
        for (size_t done = 0;; done += Heap::kGranule) {
            const uint32_t differences = bits_of(granule_at(done) != other.granule_at(done));
            if (size_ - done < Heap::kGranule) return (differences & ((1U << (size_ - done)) - 1)) == 0;
            if (differences) return false;
        }
    }
    /// A string's block is made of whole granules, so the last may be read past the end.
    Granule granule_at(size_t offset) const {
        Granule bytes;
        std::memcpy(&bytes, data() + offset, sizeof bytes);
        return bytes;
    }

    friend bool operator==(const String& a, const String& b) { return &a == &b || a.view() == b.view(); }
    friend bool operator==(const String& a, std::string_view b) { return a.view() == b; }

private:
    friend struct FieldOffsets;
    friend class InternTable;
    friend class StringBuilder;

    static constexpr uint32_t kInterned = 1U << 31;
    static constexpr uint32_t kUtf8 = 1U << 30;
    static constexpr uint32_t kHashMask = kUtf8 - 1;

    explicit String(size_t size) { set_size(size); }

    void set_size(size_t size) {
        bits_ = 0;
        size_ = size;
        data()[size] = '\0';
    }
    uint32_t compute_hash() const;

    mutable uint32_t bits_;
    size_t size_;
};

/// What has been found out about an interned string. It lies just before the string, so it takes no search.
struct NameFacts {
    static NameFacts& of(const String& interned) {
        return reinterpret_cast<NameFacts*>(const_cast<String*>(&interned))[-1];
    }

    String* lowercase = nullptr;
    /// The symbol that it was last looked up for, with the kind of symbol in the low bits.
    uintptr_t symbol = 0;
};

/// The engine's one immortal copy of `text`. For names and literals: it is never freed.
String& intern(std::string_view text);
inline String& intern(String& text) { return text.is_interned() ? text : intern(text.view()); }
String& intern_lowercase(std::string_view text);
inline String& lowercase_of_interned(const String& text) {
    String*& known = NameFacts::of(text).lowercase;
    return *(known ? known : known = &intern_lowercase(text));
}
/// Null if `text` has not been interned.
String* find_interned(std::string_view text);

}  // namespace tusk
