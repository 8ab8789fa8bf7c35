#include "runtime/operators.h"

#include <algorithm>
#include <cmath>

#include "base/ascii.h"
#include "runtime/computed_properties.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/native_object.h"

namespace tusk {
namespace {

using enum BinaryOperator;

bool needs_integers(BinaryOperator op) { return op == Modulo || (op >= BitAnd && op <= ShiftRight); }

/// Undefined if arithmetic does not take the value.
Value to_operand(const Value& value, bool as_integer) {
    if (value.is_float()) return as_integer ? Value(float_to_int_implicitly(value.as_float())) : value;
    if (value.type() <= Type::Int) return to_int(value);
    if (value.is_object() && value.as_object().native()) {
        NativeObject& object = *value.as_object().native();
        if (const auto number = as_integer ? std::nullopt : object.cast(kAnyNumber); number && number->is_number()) {
            return *number;
        }
        return object.cast(Type::Int).value_or(Value::undefined());
    }
    if (!value.is_string()) return Value::undefined();
    const ParsedNumber number = parse_number(value.as_string());
    if (number.kind == ParsedNumber::Kind::None) return Value::undefined();
    if (number.trailing_data) warning("A non-numeric value encountered");
    if (number.kind == ParsedNumber::Kind::Int) return number.int_value;
    return as_integer ? Value(float_string_to_int_implicitly(number.float_value, value.as_string()))
                      : number.float_value;
}

std::optional<Value> overloaded(BinaryOperator op, const Value& a, const Value& b) {
    for (const Value* operand : {&a, &b}) {
        NativeObject* native = operand->is_object() ? operand->as_object().native() : nullptr;
        if (std::optional<Value> result = native ? native->operate(op, a, b) : std::nullopt) return result;
    }
    return std::nullopt;
}

Value float_arithmetic(BinaryOperator op, double a, double b) {
    switch (op) {
        case Add: return a + b;
        case Subtract: return a - b;
        case Multiply: return a * b;
        case Divide:
            if (b == 0) throw_exception("DivisionByZeroError", "Division by zero");
            return a / b;
        default:
            if (a == 0 && b < 0) deprecated("Power of base 0 and negative exponent is deprecated");
            return std::pow(a, b);
    }
}

// By squaring; what remains at an overflow is finished in floats.
Value integer_power(int64_t base, int64_t exponent) {
    int64_t result = 1;
    while (exponent > 0) {
        const bool is_odd = exponent % 2 != 0;
        int64_t& factor = is_odd ? result : base;
        exponent = is_odd ? exponent - 1 : exponent / 2;
        const double wide = static_cast<double>(factor) * static_cast<double>(base);
        const auto rest = static_cast<double>(exponent);
        if (__builtin_mul_overflow(factor, base, &factor)) {
            return is_odd ? wide * std::pow(static_cast<double>(base), rest)
                          : static_cast<double>(result) * std::pow(wide, rest);
        }
    }
    return result;
}

Value integer_arithmetic(BinaryOperator op, int64_t a, int64_t b) {
    int64_t result = 0;
    switch (op) {
        case Add:
            if (!__builtin_add_overflow(a, b, &result)) return result;
            break;
        case Subtract:
            if (!__builtin_sub_overflow(a, b, &result)) return result;
            break;
        case Multiply:
            if (!__builtin_mul_overflow(a, b, &result)) return result;
            break;
        case Divide:
            if (b != 0 && !(b == -1 && a == INT64_MIN) && a % b == 0) return a / b;
            break;
        case Modulo:
            if (b == 0) throw_exception("DivisionByZeroError", "Modulo by zero");
            return b == -1 ? 0 : a % b;
        case Power:
            if (b >= 0) return integer_power(a, b);
            break;
        case BitAnd: return a & b;
        case BitOr: return a | b;
        case BitXor: return a ^ b;
        default:
            if (b < 0) throw_exception("ArithmeticError", "Bit shift by negative number");
            if (op == ShiftRight) return a >> std::min<int64_t>(b, 63);
            return b > 63 ? 0 : static_cast<uint64_t>(a) << b;
    }
    return float_arithmetic(op, static_cast<double>(a), static_cast<double>(b));
}

Str bytewise(BinaryOperator op, std::string_view a, std::string_view b) {
    if (a.size() < b.size()) std::swap(a, b);
    Str result = String::allocate(op == BitOr ? a.size() : b.size());
    char* out = result->data();
    for (size_t i = 0; i < b.size(); ++i) {
        out[i] = static_cast<char>(op == BitAnd ? a[i] & b[i] : (op == BitOr ? a[i] | b[i] : a[i] ^ b[i]));
    }
    if (op == BitOr) std::ranges::copy(a.substr(b.size()), out + b.size());
    return result;
}

/// "Az" becomes "Ba", and "zz" becomes "aaa".
Str next_alphanumeric(std::string_view text) {
    std::string next(text);
    for (size_t i = next.size(); i-- > 0 && ascii::is_alnum(next[i]);) {
        const char last = next[i];
        if (last != 'z' && last != 'Z' && last != '9') {
            ++next[i];
            break;
        }
        next[i] = last == '9' ? '0' : static_cast<char>(last - ('z' - 'a'));
        if (i == 0) next.insert(0, 1, last == '9' ? '1' : next[0]);
    }
    return String::make(next.empty() ? "1" : next);
}

void step(Value& value, bool up) {
    const std::string_view verb = up ? "Increment" : "Decrement";
    const auto add_one = [up](const Value& number) { return apply(Add, number, up ? 1 : -1); };
    if (value.is_number()) {
        value = add_one(value);
    } else if (value.is_null() && up) {
        value = 1;
    } else if (value.type() <= Type::True) {
        warning("{} on type {} has no effect, this will change in the next major version of PHP", verb,
                type_name(value));
    } else if (std::optional<Value> result = overloaded(up ? Add : Subtract, Value(value), 1)) {
        value = std::move(*result);
    } else if (!value.is_string()) {
        throw_type_error("Cannot {} {}", ascii::lowercase(verb), type_name(value));
    } else if (const ParsedNumber number = parse_number(value.as_string());
               number.kind != ParsedNumber::Kind::None && !number.trailing_data) {
        value = add_one(to_number(value));
    } else if (up) {
        deprecated("Increment on non-numeric string is deprecated, use str_increment() instead");
        check_pending();
        value = next_alphanumeric(value.as_string());
    } else if (value.as_string().is_empty()) {
        deprecated("Decrement on empty string is deprecated as non-numeric");
        check_pending();
        value = -1;
    } else {
        deprecated("Decrement on non-numeric string has no effect and is deprecated");
    }
}

}  // namespace

void add_missing_elements(Value& array, const Array& other) {
    if (other.is_empty() || &array.as_array() == &other) return;
    Array& result = array.mutable_array();
    result.reserve(size_t{result.end_position()} + other.size());
    for (auto [key, value] : other) {
        if (!result.find_like(other, value)) result.add(key, value.as_element());
    }
}

Value apply(BinaryOperator op, const Value& first, const Value& second) {
    // Copies, since a conversion may run code that changes the operands.
    Value a = first.deref();
    const Value b = second.deref();
    if (op == Concat) {
        const Str left = to_string(a);
        check_pending();
        const Str right = to_string(b);
        if (left->is_empty() || right->is_empty()) return left->is_empty() ? right : left;
        return String::concat(*left, *right);
    }
    if (op == Add && a.is_array() && b.is_array()) {
        add_missing_elements(a, b.as_array());
        return a;
    }
    if (op >= BitAnd && op <= BitXor && a.is_string() && b.is_string())
        return bytewise(op, a.as_string(), b.as_string());
    if (std::optional<Value> result = overloaded(op, a, b)) return std::move(*result);

    const Value x = to_operand(a, needs_integers(op));
    const Value y = x.is_undefined() ? x : to_operand(b, needs_integers(op));
    if (y.is_undefined()) {
        throw_type_error("Unsupported operand types: {} {} {}", type_name(a), symbol_of(op), type_name(b));
    }
    check_pending();
    if (x.is_int() && y.is_int()) return integer_arithmetic(op, x.as_int(), y.as_int());
    return float_arithmetic(op, to_float(x), to_float(y));
}

bool applies_silently(BinaryOperator op, const Value& a, const Value& b) {
    if (a.is_array() || b.is_array()) return op == Add && a.is_array() && b.is_array();
    if (op == Concat) return !a.is_float() && !b.is_float();  // floats depend on the `precision` setting
    if (a.is_string() || b.is_string()) return op >= BitAnd && op <= BitXor && a.is_string() && b.is_string();
    if (needs_integers(op) && (a.is_float() || b.is_float())) return false;
    if (op == Divide || op == Modulo) return to_float(b) != 0;
    if (op == Power) return to_float(a) != 0 || to_float(b) >= 0;
    return op < ShiftLeft || to_int(b) >= 0;
}

Value bitwise_not(const Value& operand) {
    const Value& value = operand.deref();
    if (value.is_number()) return ~to_operand(value, true).as_int();
    if (std::optional<Value> result = overloaded(BitXor, Value(value), -1)) return std::move(*result);
    if (!value.is_string()) throw_type_error("Cannot perform bitwise not on {}", value_name(value));
    Str result = String::allocate(value.as_string().size());
    std::ranges::transform(value.as_string().view(), result->data(), [](char c) { return static_cast<char>(~c); });
    return result;
}

void increment(Value& value) { step(value, true); }
void decrement(Value& value) { step(value, false); }

}  // namespace tusk
