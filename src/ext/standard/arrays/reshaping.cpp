// Functions that make a new array out of the keys and values of others.
#include "ext/standard/arrays/reshaping.stub.h"

#include <algorithm>

#include "ext/standard/arrays/elements.h"
#include "ext/standard/bytes.h"
#include "runtime/compare.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

void add_keeping(Array& array, Key key, const Value& value, bool preserve_keys) {
    if (preserve_keys || key.is_string()) {
        array.add(key, value.as_element());
    } else {
        array.append(value.as_element());
    }
}

/// Calls `fill(set)`, which calls `set(key, value)` at most once for each element of `keys`.
template <class Fill>
[[gnu::always_inline]] inline Arr build_with_keys_like(const Array& keys, Fill fill) {
    if (keys.is_empty()) return Array::empty();
    // Small numbers may well make a list, which is quicker to use.
    if (const Value& first = *keys.values(); first.is_int() && first.payload() <= 1) {
        Arr array = Array::make(keys.size());
        fill([&](Key key, Value value) { put(*array, key, std::move(value)); });
        return array;
    }
    MapBuilder map(keys.size());
    fill([&](Key key, Value value) __attribute__((always_inline)) { map.set(key, std::move(value)); });
    return map.finish();
}

/// Undefined if the row has no such property.
Value property_of(const Value& row, const Value& name) {
    if (!row.is_object()) return Value::undefined();
    const Str property = to_string(name);
    const Class* scope = calling_scope();
    const bool exists = has_property(row.as_object(), *property, Presence::Exists, scope) ||
                        has_property(row.as_object(), *property, Presence::IsSet, scope);
    return exists ? read_property(row.as_object(), *property, scope) : Value::undefined();
}

/// Reads one column of rows. Those that share a key table have it at the same position.
class Column {
public:
    /// `name` is an integer or a string, or null if the column is never read.
    explicit Column(const Value& name)
        : name_(name), key_(name.is_string() ? Key::of(name.as_string()) : name.as_int()) {}

    /// Undefined if the row has no such cell.
    [[gnu::always_inline]] Value of(const Value& row) {
        if (!row.is_array()) return property_of(Value(row), name_);
        const Array& cells = row.as_array();
        if (key_.is_string() && cells.has_name_at(position_, key_.as_string()) && !cells.has_holes())
            return cells.value_at(position_).deref();
        const Value* cell = cells.find(key_);
        if (!cell) return Value::undefined();
        position_ = cells.position_of(cell);
        return cell->deref();
    }

private:
    const Value& name_;
    Key key_;
    uint32_t position_ = 0;
};

}  // namespace

Arr php_array_keys(const Array& array, const Value* wanted, bool strict) {
    if (array.is_empty()) return Array::empty();
    if (!wanted && !array.has_holes()) {
        ListBuilder keys(array.size());
        const KeyTable* table = array.keys();
        for (uint32_t position = 0, end = array.size(); position < end; ++position)
            keys.add(table ? table->key_at(position).to_value() : Value(position));
        return keys.finish();
    }
    Arr keys = Array::make();
    for (auto [key, value] : array) {
        if (!wanted || (strict ? identical(*wanted, value) : loosely_equal(*wanted, value)))
            keys->append(key.to_value());
    }
    return keys;
}

Arr php_array_values(const Array& array) {
    if (array.is_dense_list() && array.next_index() == array.size()) return array;
    return list_of(array.slots(), array.size());
}

Arr php_array_slice(const Array& array, int64_t offset, std::optional<int64_t> length, bool preserve_keys) {
    const Window window = clamp_window(array.size(), offset, length);
    if (window.size == 0) return Array::empty();
    if (window.size == array.size() && is_fresh_list(array)) return array;
    if (array.is_dense_list() && (!preserve_keys || window.start == 0))
        return list_of(array.slots().subspan(window.start, window.size), window.size);
    Arr result = Array::make(window.size);
    auto position = static_cast<uint32_t>(window.start);
    if (array.has_holes()) {
        position = array.skip_holes(0);
        for (size_t i = 0; i < window.start; ++i) position = array.skip_holes(position + 1);
    }
    for (; result->size() < window.size; position = array.skip_holes(position + 1)) {
        add_keeping(*result, array.key_at(position), array.value_at(position), preserve_keys);
    }
    return result;
}

Arr php_array_reverse(const Array& array, bool preserve_keys) {
    if (!array.keys() && !preserve_keys) {
        ListBuilder list(array.size());
        const std::span<const Value> slots = array.slots();
        for (auto slot = slots.rbegin(); slot != slots.rend(); ++slot) add_element(list, *slot);
        return list.finish();
    }
    Arr result = Array::make(array.size());
    for (uint32_t position = array.end_position(); position-- > 0;) {
        const Value& value = array.value_at(position);
        if (!value.is_undefined()) add_keeping(*result, array.key_at(position), value, preserve_keys);
    }
    return result;
}

Arr php_array_flip(const Array& array) {
    return build_with_keys_like(array, [&](auto set) {
        const KeyTable* keys = array.keys();
        for (uint32_t position = 0; const Value& slot : array.slots()) {
            const Value& value = slot.deref();
            if (value.is_int() || value.is_string()) {
                set(TextKey(value), keys ? keys->key_at(position).to_value() : Value(position));
            } else if (!value.is_undefined()) {
                function_warning("Can only flip string and integer values, entry skipped");
            }
            ++position;
        }
    });
}

Arr php_array_change_key_case(const Array& array, int64_t upper) {
    Arr result = Array::make(array.size());
    for (auto [key, value] : array) {
        const Str name = key.is_int() ? nullptr : (upper ? ascii_uppercase : ascii_lowercase)(key.as_string());
        put(*result, name ? Key::name(*name) : key, value.as_element());
    }
    return result;
}

Arr php_array_chunk(const Array& array, int64_t length, bool preserve_keys) {
    if (length < 1) throw_argument_value_error(2, "must be greater than 0");
    if (array.is_empty()) return Array::empty();
    const auto size = static_cast<size_t>(std::min<int64_t>(length, array.size()));
    Arr chunks = Array::make((array.size() - 1) / size + 1);
    Array* chunk = nullptr;
    for (auto [key, value] : array) {
        if (!chunk || chunk->size() == size) chunk = &chunks->fill(Array::make(size)).mutable_array();
        if (preserve_keys) {
            chunk->add(key, value.as_element());
        } else {
            chunk->fill(value.as_element());
        }
    }
    return chunks;
}

Arr php_array_column(const Array& rows, const Value& column_key, const Value& index_key) {
    Arr result = Array::make(rows.size());
    Column cells(column_key);
    Column indexes(index_key);
    for (const Value& row : rows.values()) {
        Value cell = column_key.is_null() ? row.deref() : cells.of(row.deref());
        if (cell.is_undefined()) continue;
        const Value index = index_key.is_null() ? Value::undefined() : indexes.of(row.deref());
        if (index.is_undefined()) {
            result->append(std::move(cell));
        } else {
            put(*result, require_key(index), std::move(cell));
        }
    }
    return result;
}

Arr php_array_combine(const Array& keys, const Array& values) {
    if (keys.size() != values.size()) {
        throw_argument_value_error(1, "and argument #2 ($values) must have the same number of elements");
    }
    return build_with_keys_like(keys, [&](auto set) {
        Array::ValueRange value = values.values();
        for (const Value& key : keys.values()) {
            const TextKey text(key.deref());
            set(text, (*value).as_element());
            ++value;
        }
    });
}

Arr php_array_fill(int64_t start, int64_t count, const Value& value) {
    if (count < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (count >= Array::kMaxSize) throw_argument_value_error(2, "is too large");
    if (count == 0) return Array::empty();
    if (start == 0) {
        ListBuilder list(static_cast<size_t>(count));
        while (count-- > 0) list.add(value);
        return list.finish();
    }
    Arr result = Array::make(static_cast<size_t>(count));
    result->add(start, value);
    while (--count > 0) result->append(value);
    return result;
}

Arr php_array_fill_keys(const Array& keys, const Value& value) {
    return build_with_keys_like(keys, [&](auto set) {
        for (const Value& key : keys.values()) set(TextKey(key.deref()), value);
    });
}

Arr php_array_pad(const Array& array, int64_t length, const Value& value) {
    const uint64_t size = magnitude_of(length);
    if (size > Array::kMaxSize) throw_argument_value_error(2, "must not exceed the maximum allowed array size");
    if (size <= array.size()) return array;
    Arr result = Array::make(size);
    while (length < 0 && result->size() < size - array.size()) result->fill(value);
    for (auto [key, element] : array) add_renumbered(*result, key, element);
    while (result->size() < size) result->append(value);
    return result;
}

}  // namespace tusk::ext
