// What the array functions share.
#pragma once

#include <forward_list>

#include "ext/standard/heap_allocator.h"
#include "runtime/array_builder.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {

/// An argument that the signature cannot type. Positions count from 1.
inline const Array& require_array(const Value& argument, size_t position) {
    if (!argument.is_array()) {
        throw_argument_type_error(static_cast<uint32_t>(position), "must be of type array, {} given",
                                  value_name(argument));
    }
    return argument.as_array();
}

/// Whether `array` is just what appending its values to an empty array gives, so that it may stand for that.
inline bool is_fresh_list(const Array& array) {
    return array.is_dense_list() && array.next_index() == array.size() && array.cursor() == 0;
}

/// Whether renumbering would give the same array.
bool survives_renumbering(const Array& array);

/// A list of the `count` elements among `slots`, which may have holes.
Arr list_of(std::span<const Value> slots, size_t count);

[[gnu::always_inline]] inline void add_element(ListBuilder& list, const Value& slot) {
    if (slot.is_counted()) {
        list.add(slot.as_element());
    } else if (!slot.is_undefined()) {
        list.add(slot);
    }
}

/// `Array::set` for loops, with the search in line.
[[gnu::always_inline]] inline void put(Array& array, Key key, Value value) {
    Value* found = nullptr;
    [[clang::always_inline]] found = const_cast<Value*>(array.find(key));
    found ? * found = std::move(value) : array.add(key, std::move(value));
}

/// Keeps a string key and renumbers an integer one.
inline void add_renumbered(Array& array, Key key, Value value) {
    if (key.is_int()) {
        array.append(std::move(value));
    } else {
        put(array, key, std::move(value));
    }
}

/// An integer as it is and anything else as a string, so that values with the same text give the same key.
class TextKey {
public:
    /// It borrows a string.
    [[gnu::always_inline]] explicit TextKey(const Value& value)
        : text_(value.is_int() || value.is_string() ? nullptr : to_string(value)),
          key_(value.is_int() ? Key(value.as_int()) : Key::of(text_ ? *text_ : value.as_string())) {}

    operator Key() const { return key_; }

private:
    Str text_;
    Key key_;
};

/// A set of values by their text. Lighter than an array: it has no order, and only borrows strings.
class TextSet {
public:
    explicit TextSet(size_t capacity) : entries_(std::bit_ceil(capacity * 2 + 1)) {}

    /// False if it was there already. `value` must outlive the set, unless it is a reference.
    [[gnu::always_inline]] bool add(const Value& value) {
        const Value& plain = value.is_int() || value.is_string() ? value : kept_.emplace_front(to_string(value));
        const Entry wanted = entry_for(plain);
        Entry& entry = place_of(wanted);
        return std::exchange(entry, wanted).is_vacant();
    }
    [[gnu::always_inline]] bool has(const Value& value) {
        if (!value.is_int() && !value.is_string()) return !place_of(entry_for(to_string(value))).is_vacant();
        return !place_of(entry_for(value)).is_vacant();
    }

private:
    struct Entry {
        bool is_vacant() const { return !is_used; }

        /// An integer, or the address of a string.
        uint64_t payload;
        /// Zero for an integer.
        uint32_t hash;
        bool is_used;
    };

    static Entry entry_for(const Value& value) {
        const Key key = value.is_int() ? Key(value.as_int()) : Key::of(value.as_string());
        if (key.is_int()) return {static_cast<uint64_t>(key.as_int()), 0, true};
        return {value.payload(), key.as_string().hash(), true};
    }

    [[gnu::always_inline]] Entry& place_of(const Entry& wanted) {
        const __uint128_t mixed = __uint128_t{wanted.payload ^ running_engine->hash_seed} * 0x9e3779b97f4a7c15;
        const auto text_of = [](const Entry& entry) { return std::bit_cast<const String*>(entry.payload)->view(); };
        for (size_t at = wanted.hash ? wanted.hash : static_cast<size_t>(mixed ^ mixed >> 64);; ++at) {
            Entry& entry = entries_[at & (entries_.size() - 1)];
            if (entry.is_vacant()) return entry;
            if (entry.hash != wanted.hash) continue;
            if (entry.payload == wanted.payload || (wanted.hash && text_of(entry) == text_of(wanted))) return entry;
        }
    }

    std::vector<Entry, HeapAllocator<Entry>> entries_;
    std::forward_list<Value> kept_;
};

/// The elements at these ascending positions, under their keys.
Arr elements_at(const Array& array, std::span<const uint32_t> positions);

/// The elements for which `keeps(key, value)` holds, under their keys. Choosing them first lets the result be made at
/// its final size and in its final form.
template <class Predicate>
Arr select_elements(const Array& array, Predicate keeps) {
    constexpr size_t kFew = 64;
    uint32_t few[kFew];
    std::vector<uint32_t, HeapAllocator<uint32_t>> many(array.size() > kFew ? array.size() : 0);
    uint32_t* const positions = many.empty() ? few : many.data();
    size_t count = 0;
    for (uint32_t position = 0; const Value& value : array.slots()) {
        if (!value.is_undefined()) {
            positions[count] = position;
            count += keeps(array.key_at(position), value);
        }
        ++position;
    }
    return elements_at(array, {positions, count});
}

}  // namespace tusk::ext
