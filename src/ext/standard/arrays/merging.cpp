#include "ext/standard/arrays/merging.stub.h"

#include <algorithm>

#include "ext/standard/arrays/elements.h"

namespace tusk::ext {
namespace {

size_t total_size(std::span<const Value> arrays, size_t first_position) {
    size_t total = 0;
    for (const Value& array : arrays) total += require_array(array, first_position++).size();
    if (total >= Array::kMaxSize) throw_error("The total number of elements must be lower than {}", Array::kMaxSize);
    return total;
}

void append_all(Array& target, const Array& source) {
    if (source.keys()) {
        for (auto [key, value] : source) add_renumbered(target, key, value.as_element());
    } else {
        for (const Value& value : source.values()) target.append(value.as_element());
    }
}

Arr merge_lists(std::span<const Value> arrays, size_t total) {
    ListBuilder list(total);
    for (const Value& array : arrays) list.add_all(array.as_array().slots());
    return list.finish();
}

Arr merge_into_map(std::span<const Value> arrays, size_t total) {
    MapBuilder map(total);
    for (const Value& each : arrays) {
        const Array& array = each.as_array();
        const KeyTable* keys = array.keys();
        if (!keys) {
            for (const Value& value : array.values()) map.append(value.as_element());
            continue;
        }
        const bool is_first = &each == arrays.data();
        for (uint32_t position = 0; const Value& slot : array.slots()) {
            const uint32_t at = position++;
            if (slot.is_undefined()) continue;
            if (keys->key_at(at).is_int()) {
                map.append(slot.as_element());
            } else if (is_first) {
                map.add_from(array, at, slot.as_element());
            } else {
                map.set(keys->key_at(at), slot.as_element());
            }
        }
    }
    return map.finish();
}

/// Whether the result is likely to be neither a list nor a record, and to have more keys than `first`.
bool needs_new_key_table(const Array& first, const Array& last, size_t total) {
    if ((*first.begin()).key.is_int() || last.is_empty()) return false;
    const Key key = (*last.begin()).key;
    if (key.is_int()) return true;
    const bool may_be_record =
        first.is_record() && key.as_string().is_interned() && total <= KeyTable::most_shared_keys();
    return !may_be_record && !first.contains(key);
}

/// Only a reference can make an array contain itself, so those are what a walk marks.
class DescentGuard {
public:
    explicit DescentGuard(const Value& element) {
        check_native_stack();
        if (!element.is_reference()) return;
        held_ = element;
        if (guard_.emplace(element.as_reference()).recursed()) throw_error("Recursion detected");
    }

private:
    Value held_;
    std::optional<RecursionGuard> guard_;
};

void merge_recursively(Array& target, const Array& source) {
    for (auto [key, value] : source) {
        Value* existing = key.is_string() ? target.find_mutable(key) : nullptr;
        if (!existing) {
            add_renumbered(target, key, value.as_element());
            continue;
        }
        const DescentGuard guard(*existing);
        const Value own = std::exchange(*existing, Value());
        Arr merged = own.deref().is_null() ? Array::list({Value()}) : to_array(own);
        if (value.deref().is_array() || value.deref().is_object()) {
            merge_recursively(separate(merged), *to_array(value));
        } else {
            separate(merged).append(value.deref());
        }
        *existing = std::move(merged);
    }
}

bool is_indistinguishable(const Value& a, const Value& b) {
    if (a.is_string() && b.is_string()) return a.as_string() == b.as_string();
    return a.type() == b.type() && !a.is_reference() && (a.type() <= Type::True || a.payload() == b.payload());
}

/// An array within others, which are all copied only when it is first changed.
class Branch {
public:
    explicit Branch(Value& root) : array_(&root.as_array()), root_(&root) {}
    Branch(Branch& parent, uint32_t position)
        : array_(&parent.array().value_at(position).as_array()), parent_(&parent), position_(position) {}

    const Array& array() const { return *array_; }
    Array& to_change() {
        if (!own_) {
            check_native_stack();
            array_ = own_ = &(root_ ? *root_ : parent_->to_change().mutable_at(position_)).mutable_array();
        }
        return *own_;
    }

private:
    const Array* array_;
    Array* own_ = nullptr;
    Value* root_ = nullptr;
    Branch* parent_ = nullptr;
    uint32_t position_ = 0;
};

/// A layer of settings mostly repeats those below it, and what it leaves as it is stays shared.
void replace_recursively(Branch&& target, const Array& source) {
    const bool is_same = &target.array() == &source;
    if (is_same && source.is_immortal()) return;
    for (const Value& value : source.values()) {
        if (is_same && !value.is_collectable()) continue;
        const Value* existing = target.array().find_like(source, value);
        if (!existing) {
            target.to_change().add(source.key_at(source.position_of(&value)), value.as_element());
            continue;
        }
        const uint32_t position = target.array().position_of(existing);
        if (value.deref().is_array() && existing->deref().is_array()) {
            const DescentGuard guard(value);
            if (existing->is_reference()) target.to_change().mutable_at(position) = Value(existing->deref());
            replace_recursively({target, position}, value.deref().as_array());
        } else if (!is_indistinguishable(*existing, value)) {
            target.to_change().mutable_at(position) = value.as_element();
        }
    }
}

}  // namespace

Arr php_array_merge(std::span<Value> arrays) {
    const size_t total = total_size(arrays, 1);
    if (total == 0) return Array::empty();
    while (arrays.front().as_array().is_empty()) arrays = arrays.subspan(1);
    const Array& first = arrays.front().as_array();
    if (first.size() == total && survives_renumbering(first)) return first;
    if (std::ranges::none_of(arrays, [](const Value& array) { return array.as_array().keys(); }))
        return merge_lists(arrays, total);
    if (needs_new_key_table(first, arrays.back().as_array(), total)) return merge_into_map(arrays, total);
    const bool keeps_first = first.keys() && survives_renumbering(first);
    // A copy shares the key table, so nothing is hashed when options only override defaults.
    Arr result = keeps_first ? first.copy() : Array::make(total);
    if (keeps_first && !first.is_record()) result->reserve(total);
    for (const Value& array : arrays.subspan(keeps_first)) append_all(*result, array.as_array());
    return result;
}

Arr php_array_merge_recursive(std::span<Value> arrays) {
    Arr result = Array::make(total_size(arrays, 1));
    for (const Value& array : arrays) merge_recursively(*result, array.as_array());
    return result;
}

Arr php_array_replace(const Array& array, std::span<Value> replacements) {
    if (total_size(replacements, 2) == 0) return array;
    Arr result = array.copy();
    for (const Value& replacement : replacements) {
        for (auto [key, value] : replacement.as_array()) result->set(key, value.as_element());
    }
    return result;
}

Arr php_array_replace_recursive(const Array& array, std::span<Value> replacements) {
    if (total_size(replacements, 2) == 0) return array;
    Value result = array;
    for (const Value& replacement : replacements) replace_recursively(Branch(result), replacement.as_array());
    return result.as_array();
}

}  // namespace tusk::ext
