// PHP's comparisons. All of them look through references.
#pragma once

#include "runtime/value.h"

namespace tusk {

/// `<=>`: -1, 0 or 1, and 1 for uncomparable values.
int compare(const Value& a, const Value& b);
/// `==`
bool loosely_equal(const Value& a, const Value& b);

namespace detail {
bool identical(const Value& a, const Value& b);
}

/// `===`
inline bool identical(const Value& a, const Value& b) {
    if (a.is_int() && b.is_int()) return a.as_int() == b.as_int();
    if (a.is_string() && b.is_string()) return a.as_string() == b.as_string();
    return detail::identical(a, b);
}

/// `<=>` for two strings: as numbers if both are numeric.
int compare_strings(const String& a, const String& b);
int compare_arrays(const Array& a, const Array& b);
/// The ordinary rules for two objects of one class, for native types that extend them.
int compare_properties(Object& a, Object& b);

template <class T>
int three_way(T a, T b) {
    return a == b ? 0 : (a < b ? -1 : 1);
}

}  // namespace tusk
