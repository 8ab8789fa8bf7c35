// PHP's ordered array: a dense vector of values, and apart from it the keys.
//
//   list     no key table: a value's position is its key
//   record   an immortal key table, shared with every array that starts with the same literal keys
//   map      a key table of its own, which copies share until one adds a key
//
// A removed element leaves a hole (an undefined value) until the array next grows. Only a unique array may be
// changed: see `Value::mutable_array` and `separate`. Any warning, conversion or release can run PHP code, so hold a
// count on an array across those and keep no pointer into one that others can reach.
#pragma once

#include <initializer_list>
#include <span>

#include "runtime/key_table.h"

namespace tusk {

class Array : public Collectable {
public:
    static constexpr uint32_t kMaxSize = 1U << 30;

    struct Element {
        Key key;
        /// May be a reference.
        const Value& value;
    };
    class Iterator;
    class ValueRange;

    /// An empty array with room for `capacity` elements.
    static Arr make(size_t capacity = 4) {
        if (capacity > kMostInline) return make_large(capacity);
        void* block = heap().allocate(sizeof(Array) + capacity * sizeof(Value));
        return Arr::adopt(new (block) Array(static_cast<uint32_t>(capacity)));
    }
    /// Like `make`, for an array that will get many computed keys.
    static Arr make_map(size_t capacity);
    /// An array with the keys of `model`, which must have no holes. Follow with one `fill` per key.
    static Arr make_like(const Array& model);
    static Arr list(std::initializer_list<Value> values);
    static Arr list(std::span<const Value> values);
    /// The shared immortal one.
    static const Array& empty() { return *running_engine->empty_array; }

    Arr copy() const;
    /// A copy in the engine's lasting arena. The elements must be scalars or arrays of them.
    const Array& make_immortal() const;

    uint32_t size() const { return size_; }
    bool is_empty() const { return size_ == 0; }
    /// Whether the keys are 0, 1, 2... in order, however they are stored.
    bool is_list() const { return is_dense_list() || has_sequential_keys(); }
    /// A list that is stored as one and has no holes, so that `slots()` are exactly its elements.
    bool is_dense_list() const { return !keys_ && size_ == used_; }
    bool has_holes() const { return size_ != used_; }

    // Lookups give null for a missing key. The value may be a reference.
    const Value* find(int64_t key) const {
        if (keys_) return live(keys_->find(key));
        return static_cast<uint64_t>(key) < used_ && !values_[key].is_undefined() ? &values_[key] : nullptr;
    }
    const Value* find(Key key) const {
        if (key.is_int()) return find(key.as_int());
        return keys_ ? live(keys_->find(key.as_string())) : nullptr;
    }
    /// For keys known not to be numeric.
    const Value* find_name(std::string_view key) const { return keys_ ? live(keys_->find(key)) : nullptr; }
    /// Finds the key of an element of another array.
    [[gnu::always_inline]] const Value* find_like(const Array& source, const Value& element) const {
        const uint32_t position = source.position_of(&element);
        if (!keys_ || !source.keys_) return find(source.key_at(position));
        if (live(position) && keys_->agrees_at(*source.keys_, position)) return &values_[position];
        return live(keys_->find_from(*source.keys_, position));
    }
    /// Whether this very string is the key at `position`, which may be a hole or out of range.
    bool has_name_at(uint32_t position, const String& name) const {
        return keys_ && position < used_ && keys_->holds_at(position, name);
    }
    /// The key that other arrays have got after the same keys as this one, if there is one. It is missing here.
    const String* expected_name() const {
        return keys_ && used_ < keys_->size() && keys_->key_at(used_).is_string() ? &keys_->string_at(used_) : nullptr;
    }
    bool contains(Key key) const { return find(key) != nullptr; }

    /// `for (auto [key, value] : array)`
    inline Iterator begin() const;
    inline Iterator end() const;
    /// `for (const Value& value : array.values())`
    inline ValueRange values() const;

    // Positions run from 0 to `end_position()` and include holes. They hold until an element is added.
    uint32_t end_position() const { return used_; }
    /// The first element at or after `position`, or a position at or past the end.
    uint32_t skip_holes(uint32_t position) const {
        while (position < used_ && values_[position].is_undefined()) ++position;
        return position;
    }
    /// The last element before `position`, or `end_position()` if there is none.
    uint32_t previous_position(uint32_t position) const;
    uint32_t position_of(const Value* element) const { return static_cast<uint32_t>(element - values_); }
    Key key_at(uint32_t position) const { return keys_ ? keys_->key_at(position) : Key(position); }
    Value key_value_at(uint32_t position) const { return keys_ ? keys_->key_value_at(position) : Value(position); }
    const Value& value_at(uint32_t position) const { return values_[position]; }
    std::span<const Value> slots() const { return {values_, used_}; }
    const KeyTable* keys() const { return keys_; }
    bool is_record() const { return keys_ && !counts_keys_; }
    /// The position of the internal pointer of `current()`; at or past the end if it is invalid.
    uint32_t cursor() const { return skip_holes(cursor_); }
    /// The key that `append` would use.
    int64_t next_index() const;

    // Everything below changes the array.

    Value* find_mutable(Key key) { return const_cast<Value*>(find(key)); }
    Value& mutable_at(uint32_t position) { return values_[position]; }
    std::span<Value> mutable_slots() { return {values_, used_}; }
    void set_cursor(uint32_t position) { cursor_ = position; }

    /// The element for `key`, added as null if missing.
    Value& find_or_add(Key key) {
        Value* found = key.is_string() ? try_add_expected(key.as_string()) : nullptr;
        if (!found) found = find_mutable(key);
        return found ? *found : add(key, Value());
    }
    /// Replaces the element itself, also where it is a reference.
    void set(Key key, Value value) { find_or_add(key) = std::move(value); }
    /// For literal, non-numeric keys: it interns them.
    void set_name(std::string_view key, Value value) { set(Key::name(intern(key)), std::move(value)); }
    /// `key` must be missing.
    Value& add(Key key, Value value);

    /// Adds a null if `key` is the `expected_name` and there is room. That takes no search.
    Value* try_add_expected(const String& key) {
        const bool is_expected = keys_ && used_ < keys_->size() && keys_->holds_at(used_, key);
        return is_expected && used_ < capacity_ ? &fill({}) : nullptr;
    }

    /// Throws PHP's Error if the next index would overflow.
    Value& append(Value value) { return can_fill() ? fill(std::move(value)) : append_slowly(std::move(value)); }
    /// Whether `fill` would do what `append` does.
    bool can_fill() const { return !keys_ && used_ < capacity_ && next_index_ <= used_; }
    /// Stores at the next position with no checks: for a fresh array from `make` or `make_like`.
    Value& fill(Value value) {
        ++size_;
        return *new (values_ + used_++) Value(std::move(value));
    }
    void reserve(size_t capacity);
    /// Gives the values of a dense list the first keys of an immortal table, which are strings.
    void attach_keys(KeyTable& keys) { keys_ = &keys; }

    bool remove(Key key);
    /// Removes an element and returns it.
    Value take_at(uint32_t position);
    /// As `array_pop` and `array_shift` do it; the array must not be empty. Both are O(1) on a list.
    Value pop();
    Value shift();

    /// A position that follows its element when the array is compacted or separated: see ArrayCursor.
    bool has_cursors() const { return has_cursors_; }
    void set_has_cursors(bool has) const { has_cursors_ = has; }

    /// For the heap's and the collector's use.
    void release_contents() noexcept;
    /// Most arrays are small and hold nothing that takes a call to release. It may release some elements and then fail.
    inline bool try_free_quickly() noexcept;
    void free_block() noexcept { heap().free(this, sizeof(Array) + inline_capacity_ * sizeof(Value)); }

private:
    friend struct FieldOffsets;
    friend class ListBuilder;
    friend class MapBuilder;

    static constexpr uint32_t kMostInline = 32;
    static constexpr int64_t kNoIndex = INT64_MIN;

    explicit Array(uint32_t inline_capacity)
        : Collectable(Kind::Array),
          values_(inline_values()),
          capacity_(inline_capacity),
          inline_capacity_(static_cast<uint8_t>(inline_capacity)) {}

    static Arr make_large(size_t capacity);

    Value* inline_values() { return reinterpret_cast<Value*>(this + 1); }
    const Value* live(uint32_t position) const {
        return position < used_ && !values_[position].is_undefined() ? &values_[position] : nullptr;
    }
    bool has_sequential_keys() const;

    Value& append_slowly(Value value);
    bool stays_list_with(int64_t index) const;
    void convert_to_map();
    void add_key(Key key);
    bool has_own_keys() const { return counts_keys_ && keys_->is_unique(); }
    void share_keys_of(const Array& other);
    /// Takes over the count of a table that is not immortal.
    void replace_keys(KeyTable* table);
    void make_room();
    void move_values(uint32_t capacity);
    void free_values() noexcept;
    void rebuild_keys(uint32_t capacity);
    void renumber();

    Value* values_;
    KeyTable* keys_ = nullptr;
    /// Positions in use, holes included. A key table has exactly this many keys, unless it is immortal.
    uint32_t used_ = 0;
    uint32_t size_ = 0;
    uint32_t capacity_;
    uint32_t cursor_ = 0;
    /// In a list this counts only where it is above `used_`.
    int64_t next_index_ = kNoIndex;
    /// Slots before `values_` that `shift` has given up.
    uint32_t front_gap_ = 0;
    uint8_t inline_capacity_;
    mutable bool has_cursors_ = false;
    /// Not so for an immortal table, which copying and freeing a record then need not touch.
    bool counts_keys_ = false;
};

class Array::Iterator {
public:
    Iterator(const Array& array, uint32_t position) : array_(&array), position_(position) {}

    Element operator*() const { return {array_->key_at(position_), array_->value_at(position_)}; }
    Iterator& operator++() {
        position_ = array_->skip_holes(position_ + 1);
        return *this;
    }
    bool operator!=(const Iterator& end) const { return position_ < end.position_; }

private:
    const Array* array_;
    uint32_t position_;
};

class Array::ValueRange {
public:
    struct End {};

    ValueRange(const Value* first, const Value* last) : next_(first), last_(last) { skip_holes(); }

    ValueRange begin() const { return *this; }
    End end() const { return {}; }
    const Value& operator*() const { return *next_; }
    ValueRange& operator++() {
        ++next_;
        skip_holes();
        return *this;
    }
    bool operator!=(End) const { return next_ != last_; }

private:
    void skip_holes() {
        while (next_ != last_ && next_->is_undefined()) ++next_;
    }

    const Value* next_;
    const Value* last_;
};

inline Array::Iterator Array::begin() const { return {*this, skip_holes(0)}; }
inline Array::Iterator Array::end() const { return {*this, used_}; }
inline Array::ValueRange Array::values() const { return {values_, values_ + used_}; }

/// The array in `owner`, copied first if it is shared.
inline Array& separate(Arr& owner) {
    if (!owner->is_unique()) owner = owner->copy();
    return *owner;
}

}  // namespace tusk
