// Functions that answer a question about an array.
#include "ext/standard/arrays/queries.stub.h"

#include "ext/standard/arrays/elements.h"
#include "ext/standard/arrays/numeric_text.h"
#include "runtime/compare.h"
#include "runtime/dimensions.h"
#include "runtime/operators.h"

namespace tusk::ext {
namespace {

int64_t count_recursively(const Array& array) {
    check_native_stack();
    const Arr held(array);
    const RecursionGuard guard(array);
    if (guard.recursed()) {
        function_warning("Recursion detected");
        return 0;
    }
    int64_t count = array.size();
    for (const Value& value : array.values()) {
        if (value.deref().is_array()) count += count_recursively(value.deref().as_array());
    }
    return count;
}

int order_of(const Value& a, const Value& b) {
    return a.is_int() && b.is_int() ? three_way(a.as_int(), b.as_int()) : compare(a, b);
}

/// `sign` is 1 for the greatest and -1 for the least. The two forms differ on uncomparable values, as PHP's do.
Value extreme(const Value& first, std::span<Value> rest, int sign) {
    const Value* best = &first;
    for (const Value& value : rest) {
        if (sign > 0 ? order_of(*best, value) < 0 : order_of(value, *best) < 0) best = &value;
    }
    if (!rest.empty()) return *best;

    const Array& array = require_array(first, 1);
    if (array.is_empty()) throw_argument_value_error(1, "must contain at least one element");
    best = nullptr;
    for (const Value& value : array.values()) {
        if (!best || order_of(*best, value) * sign < 0) best = &value;
    }
    return best->deref();
}

template <class Test>
const Value* find_if(const Array& array, Test test) {
    for (const Value& slot : array.slots()) {
        if (test(slot.deref())) return &slot;
    }
    return nullptr;
}

const Value* search(const Value& needle, const Array& haystack, bool strict) {
    const auto equal = [&](const Value& value) {
        return !value.is_undefined() && (strict ? identical(needle, value) : loosely_equal(needle, value));
    };
    if (needle.is_int()) {
        const int64_t wanted = needle.as_int();
        return find_if(haystack,
                       [&](const Value& v) { return v.is_int() ? v.as_int() == wanted : !strict && equal(v); });
    }
    // A string that is not numeric equals no other string.
    if (needle.is_string() && (strict || !is_numeric(needle.as_string()))) {
        const String& wanted = needle.as_string();
        // Strings of a kind, such as names and paths, differ at the end sooner than at the start.
        const char last = wanted[wanted.size() - !wanted.is_empty()];
        return find_if(haystack, [&](const Value& value) {
            if (!value.is_string()) return !strict && equal(value);
            const String& text = value.as_string();
            return ((text.size() ^ wanted.size()) | (text[text.size() - !text.is_empty()] ^ last)) == 0 &&
                   text == wanted;
        });
    }
    return find_if(haystack, equal);
}

bool is_arithmetic(const Value& value) {
    if (value.is_string()) return parse_number(value.as_string()).kind != ParsedNumber::Kind::None;
    if (!value.is_object()) return !value.is_array() && !value.is_resource();
    NativeObject* native = value.as_object().native();
    return native && native->cast(Type::Int);
}

Value fold(const Array& array, BinaryOperator op, Value total) {
    const bool adds = op == BinaryOperator::Add;
    for (const Value& element : array.values()) {
        const Value& value = element.deref();
        int64_t sum = 0;
        if (adds && total.is_int() && value.is_int() && !__builtin_add_overflow(total.as_int(), value.as_int(), &sum)) {
            total.initialize(sum);
        } else if (adds && total.is_float() && value.is_float()) {
            total.initialize(total.as_float() + value.as_float());
        } else if (const Value held = value; is_arithmetic(held)) {
            total = apply(op, total, held.is_object() ? to_number(held) : held);
        } else {
            function_warning("{} is not supported on type {}", adds ? "Addition" : "Multiplication", type_name(held));
            if (held.is_string() || held.is_resource()) total = apply(op, total, to_int(held));
        }
    }
    return total;
}

uint32_t last_position(const Array& array) { return array.previous_position(array.end_position()); }

}  // namespace

int64_t php_count(const Value& value, int64_t mode) {
    if (mode != 0 && mode != 1) throw_argument_value_error(2, "must be either COUNT_NORMAL or COUNT_RECURSIVE");
    if (!value.is_array()) return count_of(value, *current_frame().function->name);
    return mode == 1 ? count_recursively(value.as_array()) : value.as_array().size();
}

Value php_min(const Value& first, std::span<Value> rest) { return extreme(first, rest, -1); }
Value php_max(const Value& first, std::span<Value> rest) { return extreme(first, rest, 1); }

bool php_in_array(const Value& needle, const Array& haystack, bool strict) { return search(needle, haystack, strict); }

Value php_array_search(const Value& needle, const Array& haystack, bool strict) {
    const Value* found = search(needle, haystack, strict);
    return found ? haystack.key_at(haystack.position_of(found)).to_value() : false;
}

bool php_array_key_exists(const Value& key, const Array& array) {
    if (key.is_string()) return array.contains(Key::of(key.as_string()));
    if (!key.is_null()) return array.contains(require_key(key));
    deprecated("Using null as the key parameter for array_key_exists() is deprecated, use an empty string instead");
    return array.contains(Key::name(String::empty()));
}

bool php_array_is_list(const Array& array) { return array.is_list(); }

Value php_array_key_first(const Array& array) {
    return array.is_empty() ? Value() : array.key_at(array.skip_holes(0)).to_value();
}
Value php_array_key_last(const Array& array) {
    return array.is_empty() ? Value() : array.key_at(last_position(array)).to_value();
}
Value php_array_first(const Array& array) {
    return array.is_empty() ? Value() : array.value_at(array.skip_holes(0)).deref();
}
Value php_array_last(const Array& array) {
    return array.is_empty() ? Value() : array.value_at(last_position(array)).deref();
}

Value php_array_sum(const Array& array) { return fold(array, BinaryOperator::Add, 0); }
Value php_array_product(const Array& array) { return fold(array, BinaryOperator::Multiply, 1); }

Arr php_array_count_values(const Array& array) {
    Arr counts = Array::make();
    for (const Value& element : array.values()) {
        const Value& value = element.deref();
        if (value.is_int() || value.is_string()) {
            Value& count = counts->find_or_add(TextKey(value));
            count.initialize(count.is_null() ? 1 : count.as_int() + 1);
        } else {
            function_warning("Can only count string and integer values, entry skipped");
        }
    }
    return counts;
}

}  // namespace tusk::ext
