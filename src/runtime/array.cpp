#include "runtime/array.h"

#include <algorithm>

#include "runtime/array_cursor.h"
#include "runtime/engine.h"

namespace tusk {
namespace {

constexpr uint32_t kSmallestCapacity = 8;

uint32_t checked_capacity(size_t capacity) {
    if (capacity > Array::kMaxSize) {
        fatal_error("Possible integer overflow in memory allocation ({} * {} + 0)", capacity, sizeof(Value));
    }
    return static_cast<uint32_t>(capacity);
}

void relocate(Value* to, const Value* from, size_t count) {
    std::memmove(static_cast<void*>(to), from, count * sizeof(Value));
}

}  // namespace

void Array::share_keys_of(const Array& other) {
    keys_ = other.keys_;
    counts_keys_ = other.counts_keys_;
    if (counts_keys_) keys_->retain();
}

void Array::replace_keys(KeyTable* table) {
    if (counts_keys_) keys_->release();
    keys_ = table;
    counts_keys_ = table != nullptr;
}

Arr Array::make_large(size_t capacity) {
    Arr array = make(0);
    array->move_values(checked_capacity(capacity));
    return array;
}

Arr Array::make_map(size_t capacity) {
    Arr array = make(capacity);
    array->replace_keys(KeyTable::make(array->capacity_));
    return array;
}

Arr Array::make_like(const Array& model) {
    Arr array = make(model.used_);
    if (model.keys_) {
        array->share_keys_of(model);
        array->next_index_ = model.next_index_;
    }
    return array;
}

Arr Array::list(std::initializer_list<Value> values) { return list(std::span(values)); }

Arr Array::list(std::span<const Value> values) {
    Arr array = make(values.size());
    std::uninitialized_copy(values.begin(), values.end(), array->values_);
    array->used_ = array->size_ = static_cast<uint32_t>(values.size());
    return array;
}

Arr Array::copy() const {
    // A copy is made to be changed, and a small one most often to be added to.
    Arr result = make(used_ < 4 ? 4 : used_ + (used_ < kMostInline));
    Array& to = *result;
    const Value* from = values_;
    Value* place = to.values_;
    for (const Value* end = from + used_; from != end; ++from, ++place) {
        if (!from->is_counted()) {
            new (place) Value(Value::from_bits(from->payload(), from->tag()));
        } else {
            const Value& element = from->as_element();
            const bool is_self = element.is_array() && &element.as_array() == this;
            new (place) Value(is_self ? *from : element);
        }
    }
    to.share_keys_of(*this);
    to.used_ = used_;
    to.size_ = size_;
    to.cursor_ = cursor_;
    to.next_index_ = next_index_;
    if (has_cursors_) ArrayCursor::follow(*this, to);
    return result;
}

void Value::separate_array() {
    Value copy = as_array().copy();
    // Others still hold the original, and nothing became garbage, so the collector need not hear of it.
    if (is_counted()) --counted()->refcount;
    initialize(std::move(copy));
}

const Array& Array::make_immortal() const {
    if (is_immortal()) return *this;
    if (is_empty() && running_engine->empty_array) return empty();
    auto* array = new (engine().declarations.arena.allocate(sizeof(Array) + size_ * sizeof(Value))) Array(0);
    array->refcount = kImmortalCount;
    array->gc_bits |= kAcyclic;
    array->next_index_ = next_index_;
    if (keys_) array->keys_ = is_record() ? keys_ : keys_->make_immortal();
    array->values_ = static_cast<Value*>(used_ == size_ ? array->inline_values()
                                                        : engine().declarations.arena.allocate(used_ * sizeof(Value)));
    for (const Value& value : slots()) {
        if (value.is_string()) {
            array->fill(Value::literal(intern(value.as_string())));
        } else {
            array->fill(value.is_array() ? Value::literal(value.as_array().make_immortal()) : value);
        }
    }
    array->size_ = size_;
    array->capacity_ = used_;
    return *array;
}

bool Array::has_sequential_keys() const {
    int64_t expected = 0;
    for (auto [key, value] : *this) {
        if (key.is_string() || key.as_int() != expected++) return false;
    }
    return true;
}

uint32_t Array::previous_position(uint32_t position) const {
    for (position = std::min(position, used_); position > 0;) {
        if (!values_[--position].is_undefined()) return position;
    }
    return used_;
}

int64_t Array::next_index() const {
    if (!keys_) return std::max<int64_t>(next_index_, used_);
    return next_index_ == kNoIndex ? 0 : next_index_;
}

void Array::move_values(uint32_t capacity) {
    if (front_gap_ == 0 && values_ != inline_values()) {
        values_ = static_cast<Value*>(heap().reallocate(values_, capacity_ * sizeof(Value), capacity * sizeof(Value)));
    } else {
        auto* moved = static_cast<Value*>(heap().allocate(capacity * sizeof(Value)));
        relocate(moved, values_, used_);
        free_values();
        values_ = moved;
        front_gap_ = 0;
    }
    capacity_ = capacity;
}

void Array::reserve(size_t capacity) {
    if (capacity > capacity_) move_values(checked_capacity(capacity));
}

void Array::make_room() {
    if (keys_ && used_ - size_ > used_ / 4) {
        rebuild_keys(capacity_);
    } else {
        move_values(checked_capacity(std::max<size_t>(kSmallestCapacity, size_t{used_} * 2)));
    }
}

// Gives the array a key table of its own, and closes its holes.
void Array::rebuild_keys(uint32_t capacity) {
    KeyTable* table = KeyTable::make(capacity);
    if (has_holes()) {
        const auto live_before = [this](uint32_t position) {
            const auto first = slots().first(std::min(position, used_));
            return static_cast<uint32_t>(std::ranges::count_if(first, [](auto& v) { return !v.is_undefined(); }));
        };
        cursor_ = live_before(cursor_);
        if (has_cursors_) ArrayCursor::remap(*this, live_before);
    }
    for (uint32_t position = 0; position < used_; ++position) {
        if (values_[position].is_undefined()) continue;
        if (position != table->size()) values_[table->size()].initialize(std::move(values_[position]));
        if (keys_) {
            table->append_from(*keys_, position);
        } else {
            table->append(position);
        }
    }
    replace_keys(table);
    used_ = size_;
}

void Array::convert_to_map() {
    if (used_ > 0) {
        next_index_ = next_index();
        rebuild_keys(std::max(capacity_, kSmallestCapacity));
    } else {
        keys_ = KeyTable::root();
    }
}

// A list may skip a few indexes, as one that starts at 1 does.
bool Array::stays_list_with(int64_t index) const {
    return index >= used_ && index < kMaxSize && index < std::max<int64_t>(kSmallestCapacity, int64_t{size_} * 2);
}

void Array::add_key(Key key) {
    // A hole may have this key, and a table with the key twice must not be shared by transition.
    if (is_record() && key.is_string() && key.as_string().is_interned() &&
        (!has_holes() || keys_->find(key) >= used_)) {
        if (KeyTable* next = keys_->transition(used_, key.as_string())) {
            keys_ = next;
            return;
        }
    }
    if (!has_own_keys()) {
        rebuild_keys(std::max(capacity_, kSmallestCapacity));
    } else if (keys_->size() == keys_->capacity()) {
        keys_ = keys_->grow(std::max(capacity_, kSmallestCapacity));
    }
    keys_->append(key);
    if (key.is_int() && key.as_int() >= next_index_) next_index_ = key.as_int() + (key.as_int() < INT64_MAX);
}

Value& Array::add(Key key, Value value) {
    if (has_own_keys() && used_ < std::min(capacity_, keys_->capacity())) {
        if (key.is_int() && key.as_int() >= next_index_) next_index_ = key.as_int() + (key.as_int() < INT64_MAX);
        keys_->append(key);
        return fill(std::move(value));
    }
    if (Value* expected = key.is_string() ? try_add_expected(key.as_string()) : nullptr) {
        expected->initialize(std::move(value));
        return *expected;
    }
    if (!keys_) {
        if (key.is_int() && stays_list_with(key.as_int())) {
            const auto index = static_cast<uint32_t>(key.as_int());
            if (index >= capacity_)
                move_values(checked_capacity(std::max<size_t>(kSmallestCapacity, index * size_t{2})));
            while (used_ < index) new (values_ + used_++) Value(Value::undefined());
            return fill(std::move(value));
        }
        convert_to_map();
    }
    if (used_ == capacity_) make_room();
    add_key(key);
    return fill(std::move(value));
}

Value& Array::append_slowly(Value value) {
    const int64_t index = next_index();
    if (index == INT64_MAX && contains(index)) {
        throw_error("Cannot add element to the array as the next element is already occupied");
    }
    return add(index, std::move(value));
}

bool Array::remove(Key key) {
    const Value* element = find(key);
    if (element) take_at(position_of(element));
    return element != nullptr;
}

Value Array::take_at(uint32_t position) {
    Value taken = std::move(values_[position]);
    --size_;
    if (keys_ && !has_own_keys()) return taken;
    if (keys_) keys_->erase(position);
    if (position + 1 == used_) {
        if (!keys_) next_index_ = next_index();
        while (used_ > 0 && values_[used_ - 1].is_undefined()) {
            --used_;
            if (keys_) {
                keys_->erase(used_);
                keys_->pop();
            }
        }
        cursor_ = std::min(cursor_, used_);
        if (has_cursors_) ArrayCursor::remap(*this, [this](uint32_t at) { return std::min(at, used_); });
    }
    return taken;
}

Value Array::pop() {
    const uint32_t position = previous_position(used_);
    const Key key = key_at(position);
    const bool frees_index = key.is_int() && key.as_int() == next_index() - 1;
    const int64_t index = key.as_int();
    Value last = take_at(position);
    if (frees_index) next_index_ = index;
    cursor_ = 0;
    return last;
}

Value Array::shift() {
    Value first = std::move(values_[skip_holes(0)]);
    const bool was_dense = is_dense_list();
    --size_;
    cursor_ = 0;
    if (!was_dense) {
        renumber();
        return first;
    }
    ++values_;
    ++front_gap_;
    --capacity_;
    --used_;
    next_index_ = 0;
    if (has_cursors_) ArrayCursor::remap(*this, [](uint32_t position) { return position - (position > 0); });
    return first;
}

// Numbers the integer keys from 0 again.
void Array::renumber() {
    rebuild_keys(capacity_);
    KeyTable* table = KeyTable::make(capacity_);
    next_index_ = 0;
    for (uint32_t position = 0; position < used_; ++position) {
        const Key key = keys_->key_at(position);
        table->append(key.is_int() ? Key(next_index_++) : key);
    }
    replace_keys(table);
    if (next_index_ == used_) replace_keys(nullptr);
}

}  // namespace tusk
