// Functions that make a new array out of the keys and values of others.
#include "ext/standard/arrays/reshaping.stub.h"

#include "ext/standard/arrays/elements.h"
#include "ext/standard/bytes.h"
#include "runtime/compare.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

void add_element(Array& array, Key key, const Value& value, bool preserve_keys) {
    if (preserve_keys || key.is_string()) {
        array.add(key, value.as_element());
    } else {
        array.append(value.as_element());
    }
}

/// Undefined if the row has no such column. `name` is an integer or a string.
Value cell_of(const Value& row, const Value& name) {
    if (row.is_array()) {
        const Value* cell = row.as_array().find(name.is_int() ? Key(name.as_int()) : Key::of(name.as_string()));
        return cell ? cell->deref() : Value::undefined();
    }
    if (!row.is_object()) return Value::undefined();
    const Str property = to_string(name);
    const Class* scope = calling_scope();
    const bool exists = has_property(row.as_object(), *property, Presence::Exists, scope) ||
                        has_property(row.as_object(), *property, Presence::IsSet, scope);
    return exists ? read_property(row.as_object(), *property, scope) : Value::undefined();
}

}  // namespace

Arr php_array_keys(const Array& array, const Value* wanted, bool strict) {
    if (array.is_empty()) return Array::empty();
    Arr keys = Array::make(wanted ? 4 : array.size());
    for (auto [key, value] : array) {
        if (!wanted) {
            keys->fill(key.to_value());
        } else if (strict ? identical(*wanted, value) : loosely_equal(*wanted, value)) {
            keys->append(key.to_value());
        }
    }
    return keys;
}

Arr php_array_values(const Array& array) {
    if (array.is_dense_list() && array.next_index() == array.size()) return array;
    Arr values = Array::make(array.size());
    for (const Value& value : array.values()) values->fill(value.as_element());
    return values;
}

Arr php_array_slice(const Array& array, int64_t offset, std::optional<int64_t> length, bool preserve_keys) {
    const Window window = clamp_window(array.size(), offset, length);
    if (window.size == 0) return Array::empty();
    if (window.size == array.size() && is_fresh_list(array)) return array;
    Arr result = Array::make(window.size);
    if (array.is_dense_list() && (!preserve_keys || window.start == 0)) {
        for (const Value& value : array.slots().subspan(window.start, window.size)) result->fill(value.as_element());
        return result;
    }
    auto position = static_cast<uint32_t>(window.start);
    if (array.has_holes()) {
        position = array.skip_holes(0);
        for (size_t i = 0; i < window.start; ++i) position = array.skip_holes(position + 1);
    }
    for (; result->size() < window.size; position = array.skip_holes(position + 1)) {
        add_element(*result, array.key_at(position), array.value_at(position), preserve_keys);
    }
    return result;
}

Arr php_array_reverse(const Array& array, bool preserve_keys) {
    Arr result = Array::make(array.size());
    for (uint32_t position = array.end_position(); position-- > 0;) {
        const Value& value = array.value_at(position);
        if (!value.is_undefined()) add_element(*result, array.key_at(position), value, preserve_keys);
    }
    return result;
}

Arr php_array_flip(const Array& array) {
    Arr result = Array::make_map(array.size());
    for (auto [key, element] : array) {
        const Value& value = element.deref();
        if (value.is_int() || value.is_string()) {
            result->set(TextKey(value), key.to_value());
        } else {
            function_warning("Can only flip string and integer values, entry skipped");
        }
    }
    return result;
}

Arr php_array_change_key_case(const Array& array, int64_t upper) {
    Arr result = Array::make(array.size());
    for (auto [key, value] : array) {
        const Str name = key.is_int() ? nullptr : (upper ? ascii_uppercase : ascii_lowercase)(key.as_string());
        result->set(name ? Key::name(*name) : key, value.as_element());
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
    for (const Value& element : rows.values()) {
        const Value row = element.deref();
        Value cell = column_key.is_null() ? row : cell_of(row, column_key);
        if (cell.is_undefined()) continue;
        const Value index = index_key.is_null() ? Value::undefined() : cell_of(row, index_key);
        if (index.is_undefined()) {
            result->append(std::move(cell));
        } else {
            result->set(require_key(index), std::move(cell));
        }
    }
    return result;
}

Arr php_array_combine(const Array& keys, const Array& values) {
    if (keys.size() != values.size()) {
        throw_argument_value_error(1, "and argument #2 ($values) must have the same number of elements");
    }
    Arr result = Array::make(keys.size());
    Array::ValueRange value = values.values();
    for (const Value& key : keys.values()) {
        const TextKey text(key.deref());
        result->set(text, (*value).as_element());
        ++value;
    }
    return result;
}

Arr php_array_fill(int64_t start, int64_t count, const Value& value) {
    if (count < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    if (count >= Array::kMaxSize) throw_argument_value_error(2, "is too large");
    if (count == 0) return Array::empty();
    Arr result = Array::make(static_cast<size_t>(count));
    if (start == 0) {
        while (count-- > 0) result->fill(value);
    } else {
        result->add(start, value);
        while (--count > 0) result->append(value);
    }
    return result;
}

Arr php_array_fill_keys(const Array& keys, const Value& value) {
    Arr result = Array::make(keys.size());
    for (const Value& key : keys.values()) result->set(TextKey(key.deref()), value);
    return result;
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
