// The keys of an array, in insertion order, with a hash index. A key's position is that of its value.
//
// A small table has no buckets. Its header holds a byte of each key's hash, and one comparison finds the likely
// entries, so a search touches one cache line fewer.
//
// Key tables are counted and copied on write, apart from the values. An immortal one is shared by all arrays whose keys
// are the first of its own, so a position that it finds may lie past an array's end. An array that gets the key which
// the table has next just grows into it. One that gets another interned key follows a transition to another table.
#pragma once

#include "base/numbers.h"
#include "runtime/value.h"

namespace tusk {

/// An array key. It borrows its string.
class Key {
public:
    template <std::integral Int>
    Key(Int index) : index_(static_cast<int64_t>(index)) {}

    /// By PHP's rule, "12" is the integer 12.
    static Key of(const String& text) {
        int64_t index = 0;
        if (may_be_integer(text) && parse_canonical_int(text, index)) return index;
        return name(text);
    }
    /// A string as it is: for keys known not to be numeric, and for property tables.
    static Key name(const String& text) {
        Key key(0);
        key.string_ = const_cast<String*>(&text);
        return key;
    }
    /// The first test of `of`; most strings fail it.
    static bool may_be_integer(const String& text) { return text[0] <= '9' && (text[0] >= '0' || text[0] == '-'); }

    bool is_int() const { return string_ == nullptr; }
    bool is_string() const { return string_ != nullptr; }
    int64_t as_int() const { return index_; }
    String& as_string() const { return *string_; }
    Value to_value() const {
        if (!string_) return index_;
        return string_->is_interned() ? Value::literal(*string_) : Value(*string_);
    }

    friend bool operator==(Key a, Key b) {
        return a.is_int() ? b.is_int() && a.index_ == b.index_ : b.is_string() && *a.string_ == *b.string_;
    }

private:
    String* string_ = nullptr;
    int64_t index_;
};

class KeyTable : public Counted {
public:
    static constexpr uint32_t kAbsent = UINT32_MAX;

    /// No transition leads to more keys. It is higher where the same arrays will be built again for each request.
    static uint32_t most_shared_keys();
    static KeyTable* make(uint32_t capacity);
    /// The immortal table without keys, where transitions start.
    static KeyTable* root();
    /// An immortal table with the same keys, which must all be in use.
    KeyTable* make_immortal() const;
    void release() noexcept {
        if (--refcount == 0) destroy();
    }

    uint32_t size() const { return size_; }
    uint32_t capacity() const { return capacity_; }

    Key key_at(uint32_t position) const {
        const Entry& entry = entries()[position];
        return entry.is_string() ? Key::name(*entry.string) : Key(entry.index);
    }
    Value key_value_at(uint32_t position) const {
        const Entry& entry = entries()[position];
        if (entry.is_counted()) return *entry.string;
        return entry.is_string() ? Value::literal(*entry.string) : Value(entry.index);
    }
    /// Whether this very string is the key at `position`.
    bool holds_at(uint32_t position, const String& key) const {
        return entries()[position].string == &key && entries()[position].is_string();
    }

    uint32_t find(int64_t key) const {
        return search(hash_of(key), [key](const Entry& entry) { return entry.index == key && !entry.is_string(); });
    }
    uint32_t find(const String& key) const {
        const uint32_t likely = likeliest(key.hash());
        return likely == kAbsent || holds_at(likely, key) ? likely : find_by_text(key);
    }
    /// The first place that a search for a string with this hash looks at. Most find it there, or have no such place.
    [[gnu::always_inline]] uint32_t likeliest(uint32_t hash) const {
        return search(hash, [](const Entry&) { return true; });
    }
    /// `key` must have been hashed.
    [[gnu::always_inline]] uint32_t find_by_text(const String& key) const {
        return find(Entry{.string = const_cast<String*>(&key), .bits = key.known_hash() | kStringBit, .next = kAbsent});
    }
    const String& string_at(uint32_t position) const { return *entries()[position].string; }
    uint32_t find(Key key) const { return key.is_int() ? find(key.as_int()) : find(key.as_string()); }
    uint32_t find(std::string_view key) const;
    /// Finds the key that `source` has at `position`, without a look at the string if both have the same one.
    uint32_t find_from(const KeyTable& source, uint32_t position) const { return find(source.entries()[position]); }
    /// Whether both tables have the very same key at `position`, as those of arrays made from one another do.
    bool agrees_at(const KeyTable& other, uint32_t position) const {
        const Entry& wanted = other.entries()[position];
        return entries()[position].index == wanted.index && entries()[position].bits == wanted.bits;
    }

    /// An immortal table that starts with the first `size` keys of this immortal one and then `key`, which is interned
    /// and not among those. Null where the bounds forbid another.
    KeyTable* transition(uint32_t size, const String& key);

    // The rest needs a unique table, and `append` needs room.
    void append(Key key);
    void append_from(const KeyTable& source, uint32_t position);
    /// Makes the key at `position` unfindable. It keeps its place.
    void erase(uint32_t position);
    /// Drops the last key, which has been erased.
    void pop() { --size_; }
    /// Moves the keys to a larger table.
    [[nodiscard]] KeyTable* grow(uint32_t capacity);

private:
    friend struct FieldOffsets;
    friend class MapBuilder;

    static constexpr uint32_t kStringBit = 1U << 31;
    /// The key is interned, so copying and freeing the table need not touch it.
    static constexpr uint32_t kInternedBit = 1U << 30;

    struct Entry {
        union {
            String* string;
            int64_t index;
        };
        uint32_t bits;
        uint32_t next;

        uint32_t hash() const { return bits & ~kInternedBit; }
        bool is_string() const { return bits & kStringBit; }
        bool is_counted() const { return (bits & (kStringBit | kInternedBit)) == kStringBit; }
    };

    static constexpr uint32_t kMostTagged = 16;

    explicit KeyTable(uint32_t capacity);

    bool is_tagged() const { return capacity_ <= kMostTagged; }
    uint8_t& tag_at(uint32_t position) { return tags_[kMostTagged - 1 - position]; }
    /// Never 0.
    static uint8_t tag_of(uint32_t hash) { return static_cast<uint8_t>(hash | 0x80); }

    // A bucket has the position of its first entry plus one. Above that, each key that has been put in it has set one
    // of eight bits, so that most searches for a missing key end there. The largest tables have no room for those.
    static uint32_t mark_of(uint32_t hash, uint32_t mask) { return (1U << 24 << (hash >> 27) % 8) & ~mask; }
    static uint32_t first_in(uint32_t bucket, uint32_t mask) { return (bucket & mask) - 1; }
    /// Gives the entry that was first.
    static uint32_t push(uint32_t& bucket, uint32_t mask, uint32_t hash, uint32_t position) {
        return first_in(std::exchange(bucket, (bucket & ~mask) | mark_of(hash, mask) | (position + 1)), mask);
    }

    /// The position of the newest entry that matches.
    template <class Matches>
    [[gnu::always_inline]] uint32_t search(uint32_t hash, Matches matches) const {
        if (is_tagged()) {
            for (uint32_t bits = bits_of(std::bit_cast<Granule>(tags_) == tag_of(hash)); bits; bits &= bits - 1) {
                const uint32_t position = kMostTagged - 1 - static_cast<uint32_t>(std::countr_zero(bits));
                if (matches(entries()[position])) return position;
            }
            return kAbsent;
        }
        const uint32_t head = bucket(hash);
        if (~head & mark_of(hash, mask_)) return kAbsent;
        uint32_t position = first_in(head, mask_);
        while (position != kAbsent && !matches(entries()[position])) position = entries()[position].next;
        return position;
    }

    [[gnu::always_inline]] uint32_t find(const Entry& wanted) const {
        return search(wanted.hash(), [&](const Entry& entry) {
            return entry.hash() == wanted.hash() &&
                   (entry.index == wanted.index || (entry.is_string() && entry.string->has_text_of(*wanted.string)));
        });
    }

    /// Only the high bits are seeded: ascending keys stay neighbours, and chosen ones still cannot collide.
    static uint32_t hash_of(int64_t key) {
        const auto bits = static_cast<uint64_t>(key);
        const __uint128_t product = __uint128_t{(bits >> 10) ^ running_engine->hash_seed} * 0x9e3779b97f4a7c15;
        return static_cast<uint32_t>(bits + (product ^ (product >> 64))) & (kInternedBit - 1);
    }
    static Entry entry_for(Key key) {
        if (key.is_int()) return {.index = key.as_int(), .bits = hash_of(key.as_int()), .next = kAbsent};
        String& text = key.as_string();
        return {.string = &text,
                .bits = text.hash() | kStringBit | (text.is_interned() ? kInternedBit : 0),
                .next = kAbsent};
    }
    static Entry retained(Entry entry) {
        if (entry.is_counted()) entry.string->retain();
        return entry;
    }
    static size_t block_size(uint32_t capacity);

    // One block: this header, the entries, then any buckets.
    Entry* entries() const { return reinterpret_cast<Entry*>(const_cast<KeyTable*>(this) + 1); }
    uint32_t& bucket(uint32_t hash) const { return reinterpret_cast<uint32_t*>(entries() + capacity_)[hash & mask_]; }

    /// Before an immortal table: the sum of the capacities of the tables that its transitions lead to.
    size_t& branch_capacity() { return reinterpret_cast<size_t*>(this)[-1]; }

    static KeyTable* make_lasting(uint32_t capacity);
    void link(Entry entry);
    KeyTable* make_branch(uint32_t size, const String& key);
    void destroy() noexcept;

    uint32_t size_ = 0;
    uint32_t capacity_;
    uint32_t mask_;
    /// Newest first, since the lowest bit of a mask is the quickest to find. 0 where there is no key.
    std::array<uint8_t, kMostTagged> tags_{};
};

}  // namespace tusk
