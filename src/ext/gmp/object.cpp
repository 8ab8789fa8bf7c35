#include "ext/gmp/object.h"

#include "base/ascii.h"
#include "runtime/computed_properties.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

struct GmpClass : LastingState {
    Class& cls = builtin_class("GMP");
};

bool is_gmp(const Value& value) { return value.is_object() && &value.as_object().cls() == &state<GmpClass>().cls; }

/// `**`, `<<` and `>>`, whose right side is a count.
BigInt apply_count(BinaryOperator op, const Value& left, const Value& right) {
    if (!is_gmp(right) && !right.is_scalar())
        throw_type_error("Unsupported operand types: GMP {} {}", symbol_of(op), type_name(right));
    const GmpOperand amount(right, 0);
    if (amount->sign() < 0)
        throw_value_error("{} must be greater than or equal to 0", op == BinaryOperator::Power ? "Exponent" : "Shift");
    const uint64_t count = mpz_fits_ulong_p(amount) ? mpz_get_ui(amount) : UINT64_MAX - !amount->is_odd();
    const GmpOperand base(left, 0);
    if (op == BinaryOperator::Power) return base->power(count);
    if (op == BinaryOperator::ShiftRight) return BigInt::from(mpz_fdiv_q_2exp, *base, count);
    if (base->sign() != 0) require_room(static_cast<double>(base->bit_count()) + static_cast<double>(count));
    return BigInt::from(mpz_mul_2exp, *base, count);
}

}  // namespace

std::optional<BigInt> parse_big_int(const String& text, int base) {
    const char* digits = text.c_str();
    while (ascii::is_space(*digits)) ++digits;
    if (digits[0] == '0' && digits[1] != '\0') {
        const char letter = ascii::to_lower(digits[1]);
        const int announced = letter == 'x' ? 16 : (letter == 'o' ? 8 : (letter == 'b' ? 2 : 0));
        if (announced != 0 && (base == 0 || base == announced)) {
            base = announced;
            digits += 2;
        }
    }
    BigInt number;
    if (text.contains_nul() || mpz_set_str(number, digits, base) != 0) return std::nullopt;
    return number;
}

GmpOperand::GmpOperand(const Value& value, uint32_t position) {
    if (is_gmp(value)) {
        number_ = &value.as_object().as<GmpObject>().number;
    } else if (value.is_string()) {
        std::optional<BigInt> parsed = parse_big_int(value.as_string(), 0);
        if (!parsed) throw_argument_value_error(position, "{}is not an integer string", position ? "" : "Number ");
        converted_ = *std::move(parsed);
    } else if (value.is_scalar() && (!value.is_float() || fits_int(value.as_float()))) {
        mpz_set_si(converted_, value.is_float() ? float_to_int_implicitly(value.as_float()) : to_int(value));
    } else {
        throw_type_error("Number must be of type GMP|string|int, {} given", value_name(value));
    }
}

Value GmpObject::make(BigInt number) {
    auto object = make_native<GmpObject>(state<GmpClass>().cls);
    object->number = std::move(number);
    return object;
}

Arr GmpObject::properties_for(PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::Debug) return nullptr;
    Arr properties = with_array_keys(*stored_properties(*this));
    separate(properties).set_name("num", number.to_string());
    return properties;
}

std::optional<int> GmpObject::compare(const Value& other) {
    if (other.is_null() || other.is_bool()) return std::nullopt;
    const int order = mpz_cmp(number, GmpOperand(other, 0));
    return (order > 0) - (order < 0);
}

std::optional<Value> GmpObject::cast(Type type) {
    if (type == kAnyNumber) type = mpz_fits_slong_p(number) ? Type::Int : Type::Float;
    if (type == Type::String) return number.to_string();
    if (type == Type::Int) return mpz_get_si(number);
    return type == Type::Float ? Value(mpz_get_d(number)) : Value(number.sign() != 0);
}

std::optional<Value> GmpObject::operate(BinaryOperator op, const Value& left, const Value& right) {
    using enum BinaryOperator;
    if (op == Concat) return std::nullopt;
    if (op == Power || op == ShiftLeft || op == ShiftRight) return make(apply_count(op, left, right));
    const GmpOperand a(left, 0);
    const GmpOperand b(right, 0);
    if ((op == Divide || op == Modulo) && b->sign() == 0)
        throw_exception("DivisionByZeroError", "{} by zero", op == Divide ? "Division" : "Modulo");
    switch (op) {
        case Add: return make(BigInt::from(mpz_add, a, b));
        case Subtract: return make(BigInt::from(mpz_sub, a, b));
        case Multiply: return make(a->times(*b));
        case Divide: return make(BigInt::from(mpz_tdiv_q, a, b));
        case Modulo: return make(BigInt::from(mpz_mod, a, b));
        case BitAnd: return make(BigInt::from(mpz_and, a, b));
        case BitOr: return make(BigInt::from(mpz_ior, a, b));
        default: return make(BigInt::from(mpz_xor, a, b));
    }
}

}  // namespace tusk::ext
