// PHP's conversions. All of them look through a reference, and warn or throw as an explicit cast does.
#pragma once

#include <optional>

#include "runtime/array.h"

namespace tusk {

class StringBuilder;

namespace detail {
bool to_bool(const Value& value);
int64_t to_int(const Value& value);
double to_float(const Value& value);
Str to_string(const Value& value);
}  // namespace detail

inline bool to_bool(const Value& value) {
    return value.tag() <= Value::tag_of(Type::True) ? value.is_true() : detail::to_bool(value);
}
inline int64_t to_int(const Value& value) { return value.is_int() ? value.as_int() : detail::to_int(value); }
inline double to_float(const Value& value) { return value.is_float() ? value.as_float() : detail::to_float(value); }
inline Str to_string(const Value& value) { return value.is_string() ? value.as_string() : detail::to_string(value); }
Arr to_array(const Value& value);
/// A table of properties as an array, in which numeric names are integers.
Arr with_array_keys(const Array& properties);
Ref<Object> to_object(const Value& value);
/// An int or a float, without warnings for strings. Arrays stay as they are.
Value to_number(const Value& value);

Str int_to_string(int64_t number);
/// By the `precision` setting.
Str float_to_string(double number);
/// `to_string` without the intermediate string.
void append_as_string(StringBuilder& builder, const Value& value);

inline bool fits_int(double number) { return number >= -0x1p63 && number < 0x1p63; }
/// Silent: wraps around out of range, and gives 0 for infinities and NAN.
int64_t float_to_int(double number);
/// Where PHP wants an integer and was given a float: deprecates the loss of a fraction.
int64_t float_to_int_implicitly(double number);
/// The two above for a float that was read from a string, which saturates.
int64_t float_to_int_saturating(double number);
int64_t float_string_to_int_implicitly(double number, const String& text);

/// The key that `$array[$value]` uses, with PHP's warnings; nothing for arrays and objects. It borrows from `value`.
std::optional<Key> to_key(const Value& value);
/// The same, but throws "Cannot access offset of type %s on array".
Key require_key(const Value& value);

/// As in "int given": "null", "bool", "int", "float", "string", "array", "resource", or an object's class.
std::string_view type_name(const Value& value);
/// The same, but "true" or "false" for booleans: the form in most TypeErrors.
std::string_view value_name(const Value& value);

}  // namespace tusk
