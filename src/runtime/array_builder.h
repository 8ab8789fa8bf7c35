// Making an array whose greatest size is known. An array's own fields must be read again after each store, so a loop
// of `fill` or `add` waits on memory; a builder keeps them in registers, as long as it is passed to nothing out of
// line.
#pragma once

#include "runtime/array.h"

namespace tusk {

/// About how many slots at the start hold neither a count nor a hole; never more. It tests eight at a time.
inline size_t count_plain(std::span<const Value> slots) {
    constexpr size_t kStep = 8;
    size_t count = 0;
    for (; count + kStep <= slots.size(); count += kStep) {
        uint32_t tags = 0;
        for (const Value& slot : slots.subspan(count).first<kStep>()) tags |= slot.tag() - 1;  // a hole sets every bit
        if (tags & Value::kCounted) break;
    }
    return count;
}

class ListBuilder {
public:
    [[gnu::always_inline]] explicit ListBuilder(size_t most) : ListBuilder(Array::make(most)) {}
    /// Gives the values to an array from `make_like`.
    [[gnu::always_inline]] explicit ListBuilder(Arr fresh) : array_(std::move(fresh)), next_(array_->values_) {}
    ListBuilder(const ListBuilder&) = delete;
    ListBuilder& operator=(const ListBuilder&) = delete;
    [[gnu::always_inline]] ~ListBuilder() {
        if (array_) finish();
    }

    [[gnu::always_inline]] void add(Value value) { new (next_++) Value(std::move(value)); }
    /// Adds the elements among the slots of an array.
    [[gnu::always_inline]] void add_all(std::span<const Value> slots) {
        const size_t plain = count_plain(slots);
        if (plain) std::memcpy(static_cast<void*>(next_), slots.data(), plain * sizeof(Value));
        next_ += plain;
        for (const Value& slot : slots.subspan(plain)) {
            if (!slot.is_undefined()) add(slot.as_element());
        }
    }
    /// Leaves holes up to `index`. An element must follow.
    [[gnu::always_inline]] void skip_to(uint32_t index) {
        for (const Value* place = array_->values_ + index; next_ != place; ++holes_) add(Value::undefined());
    }

    [[gnu::always_inline]] Arr finish() {
        array_->used_ = array_->position_of(next_);
        array_->size_ = array_->used_ - holes_;
        return std::move(array_);
    }

private:
    Arr array_;
    Value* next_;
    uint32_t holes_ = 0;
};

/// The result has a key table of its own, whatever the keys.
class MapBuilder {
public:
    [[gnu::always_inline]] explicit MapBuilder(size_t most)
        : array_(Array::make_map(most)),
          values_(array_->values_),
          keys_(*array_->keys_),
          entries_(keys_.entries()),
          buckets_(keys_.is_tagged() ? nullptr : &keys_.bucket(0)),
          mask_(keys_.mask_) {}
    MapBuilder(const MapBuilder&) = delete;
    MapBuilder& operator=(const MapBuilder&) = delete;
    [[gnu::always_inline]] ~MapBuilder() {
        if (array_) finish();
    }

    /// `key` must be missing.
    [[gnu::always_inline]] void add(Key key, Value value) { link(KeyTable::entry_for(key), std::move(value)); }
    /// Adds under the key that `source` has at `position`, which need not be hashed again.
    [[gnu::always_inline]] void add_from(const Array& source, uint32_t position, Value value) {
        link(source.keys_ ? source.keys_->entries()[position] : KeyTable::entry_for(position), std::move(value));
    }
    /// The integer keys so far must all have come this way.
    [[gnu::always_inline]] void append(Value value) { add(next_index_ < 0 ? 0 : next_index_, std::move(value)); }

    [[gnu::always_inline]] void set(Key key, Value value) {
        const Entry wanted = KeyTable::entry_for(key);
        const uint32_t at = keys_.find(wanted);
        if (at == KeyTable::kAbsent) [[likely]] {
            return link(wanted, std::move(value));
        }
        values_[at] = std::move(value);
    }

    [[gnu::always_inline]] Arr finish() {
        array_->keys_->size_ = array_->used_ = array_->size_ = size_;
        array_->next_index_ = next_index_;
        return std::move(array_);
    }

private:
    using Entry = KeyTable::Entry;

    [[gnu::always_inline]] void link(Entry entry, Value value) {
        entry.next =
            buckets_ ? KeyTable::push(buckets_[entry.hash() & mask_], mask_, entry.hash(), size_) : KeyTable::kAbsent;
        if (!buckets_) keys_.tag_at(size_) = KeyTable::tag_of(entry.hash());
        entries_[size_] = KeyTable::retained(entry);
        new (values_ + size_++) Value(std::move(value));
        if (!entry.is_string() && entry.index >= next_index_) next_index_ = entry.index + (entry.index < INT64_MAX);
    }

    Arr array_;
    Value* values_;
    KeyTable& keys_;
    Entry* entries_;
    uint32_t* buckets_;
    uint32_t mask_;
    uint32_t size_ = 0;
    int64_t next_index_ = Array::kNoIndex;
};

}  // namespace tusk
