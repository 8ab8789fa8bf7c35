// What the array functions share.
#pragma once

#include "runtime/array.h"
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

/// Keeps a string key and renumbers an integer one.
inline void add_renumbered(Array& array, Key key, Value value) {
    if (key.is_int()) {
        array.append(std::move(value));
    } else {
        array.set(key, std::move(value));
    }
}

/// Whether `array` is just what appending its values to an empty array gives, so that it may stand for that.
inline bool is_fresh_list(const Array& array) {
    return array.is_dense_list() && array.next_index() == array.size() && array.cursor() == 0;
}

/// An integer as it is and anything else as a string, so that values with the same text give the same key.
class TextKey {
public:
    explicit TextKey(const Value& value)
        : text_(value.is_int() ? nullptr : to_string(value)), key_(text_ ? Key::of(*text_) : Key(value.as_int())) {}

    operator Key() const { return key_; }

private:
    Str text_;
    Key key_;
};

/// The elements for which `keeps(key, value)` holds, under their keys.
template <class Predicate>
Arr select_elements(const Array& array, Predicate keeps) {
    Arr result = Array::make();
    for (auto [key, value] : array) {
        if (keeps(key, value)) result->add(key, value.as_element());
    }
    return result;
}

}  // namespace tusk::ext
