#include "ext/bcmath/functions.stub.h"

#include "ext/bcmath/decimal.h"
#include "runtime/ini.h"
#include "runtime/members.h"

namespace tusk::ext {
namespace {

uint64_t scale_or_default(std::optional<int64_t> scale, uint32_t position) {
    return require_scale(scale ? *scale : ini().get_int("bcmath.scale"), position);
}

/// The arguments of most functions, checked in PHP's order.
struct Operands {
    Operands(const String& first, const String& second, std::optional<int64_t> wanted, uint32_t scale_position = 3)
        : scale(scale_or_default(wanted, scale_position)),
          a(require_decimal(first, 1)),
          b(require_decimal(second, 2)) {}

    uint64_t scale;
    Decimal a;
    Decimal b;
};

Str apply(Decimal (Decimal::*operation)(const Decimal&) const, const Operands& operands) {
    return (operands.a.*operation)(operands.b).to_string(operands.scale);
}

}  // namespace

static Str php_bcadd(String& a, String& b, std::optional<int64_t> scale) {
    return apply(&Decimal::plus, {a, b, scale});
}
static Str php_bcsub(String& a, String& b, std::optional<int64_t> scale) {
    return apply(&Decimal::minus, {a, b, scale});
}
static Str php_bcmul(String& a, String& b, std::optional<int64_t> scale) {
    return apply(&Decimal::times, {a, b, scale});
}
static Str php_bcmod(String& a, String& b, std::optional<int64_t> scale) {
    return apply(&Decimal::modulo, {a, b, scale});
}

static Str php_bcdiv(String& first, String& second, std::optional<int64_t> wanted) {
    const auto [scale, a, b] = Operands(first, second, wanted);
    return a.divided_by(b, scale).to_string(scale);
}

static Arr php_bcdivmod(String& first, String& second, std::optional<int64_t> wanted) {
    const auto [scale, a, b] = Operands(first, second, wanted);
    return Array::list({a.divided_by(b, 0).to_string(0), a.modulo(b).to_string(scale)});
}

static Str php_bcpowmod(String& first, String& second, String& modulus, std::optional<int64_t> wanted) {
    const auto [scale, base, exponent] = Operands(first, second, wanted, 4);
    return power_modulo(base, {1}, exponent, require_decimal(modulus, 3), 2).to_string(scale);
}

static Str php_bcpow(String& first, String& second, std::optional<int64_t> wanted) {
    const auto [scale, base, exponent] = Operands(first, second, wanted);
    return base.power(require_exponent(exponent, {2}), scale).to_string(scale);
}

static Str php_bcsqrt(String& number, std::optional<int64_t> wanted) {
    const uint64_t scale = scale_or_default(wanted, 2);
    return checked_square_root(require_decimal(number, 1), scale, {1}).to_string(scale);
}

static int64_t php_bccomp(String& first, String& second, std::optional<int64_t> wanted) {
    const auto [scale, a, b] = Operands(first, second, wanted);
    return a.with_scale(std::min(scale, a.scale)).compare(b.with_scale(std::min(scale, b.scale)));
}

static int64_t php_bcscale(std::optional<int64_t> scale) {
    const int64_t old = ini().get_int("bcmath.scale");
    if (scale) ini().set("bcmath.scale", std::to_string(require_scale(*scale, 1)));
    return old;
}

static Str php_bcfloor(String& number) { return require_decimal(number, 1).round(0, "NegativeInfinity").to_string(0); }
static Str php_bcceil(String& number) { return require_decimal(number, 1).round(0, "PositiveInfinity").to_string(0); }

static Str php_bcround(String& number, int64_t precision, Object& mode) {
    require_precision(precision, 2);
    return require_decimal(number, 1)
        .round(precision, enum_case_name(mode))
        .to_string(static_cast<uint64_t>(std::max<int64_t>(precision, 0)));
}

}  // namespace tusk::ext
