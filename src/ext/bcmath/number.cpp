#include <climits>

#include "ext/bcmath/decimal.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/members.h"
#include "runtime/native_object.h"
#include "runtime/unordered.h"

namespace tusk::ext {

class NumberObject final : public NativeObject {
public:
    void copy_from(NativeObject& other) override { number = other.as<NumberObject>().number; }
    std::optional<int> compare(const Value& other) override;
    std::optional<Value> cast(Type type) override {
        return type == Type::True ? std::optional<Value>(number.units.sign() != 0) : std::nullopt;
    }
    std::optional<Value> operate(BinaryOperator op, const Value& left, const Value& right) override;

    /// Sets the number and the properties `value` and `scale`.
    void initialize(Decimal value, uint64_t scale) {
        if (!slot(0).is_undefined()) throw_error("Cannot modify readonly property BcMath\\Number::$value");
        if (scale > INT_MAX) throw_value_error("scale of the result is too large");
        number = value.scale == scale ? std::move(value) : value.with_scale(scale);
        slot(0) = number.to_string(scale);
        slot(1) = scale;
    }
    /// Another Number, with the scale of `value` unless one is given.
    Value make(Decimal value, std::optional<uint64_t> scale = std::nullopt) const {
        auto object = make_native<NumberObject>(cls());
        const uint64_t chosen = scale.value_or(value.scale);
        object->initialize(std::move(value), chosen);
        return object;
    }

    Decimal number;
};

}  // namespace tusk::ext

#include "ext/bcmath/number.stub.h"

namespace tusk::ext {
namespace {

using enum BinaryOperator;
using Scale = std::optional<uint64_t>;

/// How many more decimals an endless result gets, unless a scale is given.
constexpr uint64_t kExtraScale = 10;

bool is_operand(const NumberObject& self, const Value& value) {
    if (value.is_object()) return &value.as_object().cls() == &self.cls();
    return value.is_scalar() && (!value.is_float() || fits_int(value.as_float()));
}

/// Nothing for a string that is not well-formed.
std::optional<Decimal> to_decimal(const Value& value) {
    if (value.is_object()) return value.as_object().as<NumberObject>().number;
    if (value.is_string()) return Decimal::parse(value.as_string());
    return Decimal{BigInt(value.is_float() ? float_to_int_implicitly(value.as_float()) : to_int(value))};
}

Decimal argument(const Value& value, uint32_t position) {
    return value.is_string() ? require_decimal(value.as_string(), position) : *to_decimal(value);
}

Scale scale_argument(std::optional<int64_t> scale, uint32_t position) {
    return scale ? Scale(require_scale(*scale, position)) : std::nullopt;
}

/// `compute` takes the number of decimals.
template <class Compute>
Value approximate(const NumberObject& self, uint64_t least, Scale scale, Compute compute) {
    return self.make(scale ? compute(*scale) : compute(least + kExtraScale).trimmed(least));
}

Value raise(const NumberObject& self, const Decimal& base, int64_t exponent, Scale scale) {
    if (exponent < 0)
        return approximate(self, base.scale, scale, [&](uint64_t decimals) { return base.power(exponent, decimals); });
    uint64_t exact = 0;
    if (__builtin_mul_overflow(base.scale, exponent, &exact)) exact = UINT64_MAX;
    if (scale.value_or(exact) > INT_MAX) throw_value_error("scale of the result is too large");
    return self.make(base.power(exponent, 0), scale.value_or(exact));
}

Value calculate(const NumberObject& self, BinaryOperator op, const Decimal& a, const Decimal& b, Scale scale,
                uint32_t position) {
    switch (op) {
        case Add: return self.make(a.plus(b), scale);
        case Subtract: return self.make(a.minus(b), scale);
        case Multiply: return self.make(a.times(b), scale);
        case Divide:
            return approximate(self, a.scale, scale, [&](uint64_t decimals) { return a.divided_by(b, decimals); });
        case Modulo: return self.make(a.modulo(b), scale);
        default: return raise(self, a, require_exponent(b, {position, "exponent"}), scale);
    }
}

Value call(const NumberObject& self, BinaryOperator op, const Value& other, std::optional<int64_t> scale) {
    const Decimal operand = argument(other, 1);
    return calculate(self, op, self.number, operand, scale_argument(scale, 2), 1);
}

}  // namespace

std::optional<int> NumberObject::compare(const Value& other) {
    if (other.is_null() || other.is_bool()) return std::nullopt;
    const std::optional<Decimal> operand = is_operand(*this, other) ? to_decimal(other) : std::nullopt;
    return operand ? number.compare(*operand) : kUnordered;
}

std::optional<Value> NumberObject::operate(BinaryOperator op, const Value& left, const Value& right) {
    if (op > Power || !is_operand(*this, left) || !is_operand(*this, right)) return std::nullopt;
    const std::optional<Decimal> a = to_decimal(left);
    const std::optional<Decimal> b = to_decimal(right);
    if (!a || !b) throw_value_error("{} string operand cannot be converted to BcMath\\Number", a ? "Right" : "Left");
    return calculate(*this, op, *a, *b, std::nullopt, 0);
}

static void BcMath_Number___construct(NumberObject& self, const Value& value) {
    const Decimal number = argument(value, 1);
    self.initialize(number, number.scale);
}

static Value BcMath_Number_add(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Add, other, scale);
}
static Value BcMath_Number_sub(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Subtract, other, scale);
}
static Value BcMath_Number_mul(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Multiply, other, scale);
}
static Value BcMath_Number_div(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Divide, other, scale);
}
static Value BcMath_Number_mod(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Modulo, other, scale);
}
static Value BcMath_Number_pow(NumberObject& self, const Value& other, std::optional<int64_t> scale) {
    return call(self, Power, other, scale);
}

static Arr BcMath_Number_divmod(NumberObject& self, const Value& other, std::optional<int64_t> wanted) {
    const Decimal divisor = argument(other, 1);
    const Scale scale = scale_argument(wanted, 2);
    return Array::list({self.make(self.number.divided_by(divisor, 0)), self.make(self.number.modulo(divisor), scale)});
}

static Value BcMath_Number_powmod(NumberObject& self, const Value& first, const Value& second,
                                  std::optional<int64_t> wanted) {
    const Decimal exponent = argument(first, 1);
    const Decimal modulus = argument(second, 2);
    const Scale scale = scale_argument(wanted, 3);
    return self.make(power_modulo(self.number, {0, "Base number"}, exponent, modulus, 1), scale);
}

static Value BcMath_Number_sqrt(NumberObject& self, std::optional<int64_t> scale) {
    return approximate(self, self.number.scale, scale_argument(scale, 1), [&](uint64_t decimals) {
        return checked_square_root(self.number, decimals, {0, "Base number"});
    });
}

static Value BcMath_Number_floor(NumberObject& self) { return self.make(self.number.round(0, "NegativeInfinity")); }
static Value BcMath_Number_ceil(NumberObject& self) { return self.make(self.number.round(0, "PositiveInfinity")); }

static Value BcMath_Number_round(NumberObject& self, int64_t precision, Object& mode) {
    return self.make(self.number.round(require_precision(precision, 1), enum_case_name(mode)),
                     std::max<int64_t>(precision, 0));
}

static int64_t BcMath_Number_compare(NumberObject& self, const Value& other, std::optional<int64_t> wanted) {
    const Decimal operand = argument(other, 1);
    const uint64_t scale = scale_argument(wanted, 2).value_or(UINT64_MAX);
    const auto cut = [&](const Decimal& number) { return number.with_scale(std::min(scale, number.scale)); };
    return cut(self.number).compare(cut(operand));
}

static Str BcMath_Number___toString(NumberObject& self) {
    return self.slot(0).is_string() ? Str(self.slot(0).as_string()) : self.number.to_string(0);
}

static Arr BcMath_Number___serialize(NumberObject& self) {
    Arr data = Array::make(1);
    data->set_name("value", BcMath_Number___toString(self));
    return data;
}

static void BcMath_Number___unserialize(NumberObject& self, const Array& data) {
    const Value* text = data.find_name("value");
    const bool is_text = text && text->deref().is_string() && !text->deref().as_string().is_empty();
    const std::optional<Decimal> number = is_text ? Decimal::parse(text->deref().as_string()) : std::nullopt;
    if (!number) throw_exception("Exception", "Invalid serialization data for BcMath\\Number object");
    self.initialize(*number, number->scale);
}

}  // namespace tusk::ext
