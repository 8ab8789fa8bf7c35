#include "runtime/compare.h"

#include <cmath>

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"
#include "runtime/unordered.h"

namespace tusk {
namespace {

constexpr int kUncomparable = 1;

int compare_bytes(std::string_view a, std::string_view b) { return three_way(a.compare(b), 0); }

bool is_numeric(const ParsedNumber& number) { return number.kind != ParsedNumber::Kind::None && !number.trailing_data; }

int compare_number_with_string(const Value& number, const String& text) {
    const ParsedNumber parsed = parse_number(text);
    if (!is_numeric(parsed)) return compare_bytes(*to_string(number), text);
    if (number.is_int() && parsed.kind == ParsedNumber::Kind::Int) return three_way(number.as_int(), parsed.int_value);
    return three_way(to_float(number), parsed.float_value);
}

bool is_nan(const Value& value) { return value.is_float() && std::isnan(value.as_float()); }
bool silent_truth(const Value& value) { return is_nan(value) || to_bool(value); }

class ComparisonGuard : RecursionGuard {
public:
    explicit ComparisonGuard(const Collectable& container) : RecursionGuard(container) {
        if (recursed()) throw_error("Nesting level too deep - recursive dependency?");
        check_native_stack();
    }
};

/// What an object counts as beside a value that is no object; undefined if it is simply greater.
Value object_as(Object& object, const Value& other) {
    const Type type = other.is_bool() ? Type::True : other.type();
    if (NativeObject* native = object.native(); native && other.is_scalar()) {
        if (std::optional<Value> cast = native->cast(type)) return *cast;
    }
    if (other.is_bool()) return true;
    if (other.is_string() && object.cls().magic.to_string) return to_string(object);
    if (!other.is_number()) return Value::undefined();
    notice("Object of class {} could not be converted to {}", object.cls().display_name(), type_name(other));
    return 1;
}

int compare_with_object(const Value& a, const Value& b) {
    if (a.is_object() && b.is_object() && &a.as_object() == &b.as_object()) return 0;
    const bool is_first = a.is_object();
    const Ref<Object> object = (is_first ? a : b).as_object();
    const Value other = is_first ? b : a;
    if (other.is_null_or_undefined()) return is_first ? 1 : -1;
    if (NativeObject* native = object->native()) {
        const std::optional<int> order = native->compare(other);
        if (order == kUnordered) return kUncomparable;
        if (order) return is_first ? *order : -*order;
    }
    if (object->cls().kind == ClassKind::Enum && !other.is_bool()) return kUncomparable;
    if (other.is_object()) return compare_properties(*object, other.as_object());
    const Value cast = object_as(*object, other);
    if (cast.is_undefined()) return is_first ? 1 : -1;
    return is_first ? compare(cast, other) : compare(other, cast);
}

bool identical_arrays(const Array& a, const Array& b) {
    if (&a == &b) return true;
    if (a.size() != b.size()) return false;
    const ComparisonGuard guard(a);
    auto other = b.begin();
    for (auto [key, value] : a) {
        if (key != (*other).key || !identical(value, (*other).value)) return false;
        ++other;
    }
    return true;
}

}  // namespace

int compare_strings(const String& a, const String& b) {
    if (a[0] > '9' || b[0] > '9') return compare_bytes(a, b);
    const ParsedNumber x = parse_number(a);
    if (!is_numeric(x)) return compare_bytes(a, b);
    const ParsedNumber y = parse_number(b);
    if (!is_numeric(y)) return compare_bytes(a, b);
    if (x.kind == ParsedNumber::Kind::Int && y.kind == ParsedNumber::Kind::Int)
        return three_way(x.int_value, y.int_value);
    // Where floats cannot tell the numbers apart, the digits must.
    if (x.float_value == y.float_value && ((x.overflowed && y.overflowed) || std::isinf(x.float_value))) {
        return compare_bytes(a, b);
    }
    if (x.kind == ParsedNumber::Kind::Int && y.overflowed) return y.float_value > 0 ? -1 : 1;
    if (y.kind == ParsedNumber::Kind::Int && x.overflowed) return x.float_value > 0 ? 1 : -1;
    return three_way(x.float_value, y.float_value);
}

int compare_arrays(const Array& a, const Array& b) {
    if (&a == &b) return 0;
    if (a.size() != b.size()) return three_way(a.size(), b.size());
    const Arr held_a = a;
    const Arr held_b = b;
    const ComparisonGuard guard(a);
    for (auto [key, value] : a) {
        const Value* other = b.find(key);
        if (!other) return kUncomparable;
        if (const int order = compare(value, *other)) return order;
    }
    return 0;
}

int compare_properties(Object& a, Object& b) {
    if (&a.cls() != &b.cls()) return kUncomparable;
    const ComparisonGuard guard(a);
    if (a.dynamic_properties() || b.dynamic_properties() || is_lazy(a) || is_lazy(b)) {
        const Arr first = stored_properties(initialized(a));
        return compare_arrays(*first, *stored_properties(initialized(b)));
    }
    for (size_t i = 0; i < a.cls().slots.size(); ++i) {
        if (a.slot(i).is_undefined() != b.slot(i).is_undefined()) return kUncomparable;
        if (const int order = compare(Value(a.slot(i)), Value(b.slot(i)))) return order;
    }
    return 0;
}

int compare(const Value& first, const Value& second) {
    const Value& a = first.deref();
    const Value& b = second.deref();
    if (a.is_int() && b.is_int()) return three_way(a.as_int(), b.as_int());
    if (a.is_number() && b.is_number()) return three_way(to_float(a), to_float(b));
    if (a.is_string() && b.is_string()) return compare_strings(a.as_string(), b.as_string());
    if (a.is_array() && b.is_array()) return compare_arrays(a.as_array(), b.as_array());
    if (a.is_object() || b.is_object()) return compare_with_object(a, b);
    if (a.is_null_or_undefined() && b.is_string()) return b.as_string().is_empty() ? 0 : -1;
    if (a.is_string() && b.is_null_or_undefined()) return a.as_string().is_empty() ? 0 : 1;
    if (a.type() <= Type::True || b.type() <= Type::True) return three_way(silent_truth(a), silent_truth(b));
    if (a.is_array() || b.is_array()) return a.is_array() ? 1 : -1;
    if (a.is_resource() || b.is_resource()) return compare(to_number(a), to_number(b));
    if (is_nan(a) || is_nan(b)) return kUncomparable;
    return a.is_string() ? -compare_number_with_string(b, a.as_string()) : compare_number_with_string(a, b.as_string());
}

bool loosely_equal(const Value& a, const Value& b) {
    if (a.is_string() && b.is_string() && (a.as_string()[0] > '9' || b.as_string()[0] > '9')) {
        return a.as_string() == b.as_string();
    }
    return compare(a, b) == 0;
}

bool detail::identical(const Value& first, const Value& second) {
    const Value& a = first.deref();
    const Value& b = second.deref();
    if (a.type() != b.type()) return false;
    switch (a.type()) {
        case Type::Float: return a.as_float() == b.as_float();
        case Type::String: return a.as_string() == b.as_string();
        case Type::Array: return identical_arrays(a.as_array(), b.as_array());
        default: return a.type() <= Type::True || a.payload() == b.payload();
    }
}

}  // namespace tusk
