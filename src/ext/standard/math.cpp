// Arithmetic, rounding, number bases and number_format.
#include <algorithm>
#include <charconv>
#include <cmath>
#include <numbers>

#include "ext/standard/bytes.h"
#include "ext/standard/math.stub.h"
#include "ext/standard/printf.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/members.h"
#include "runtime/operators.h"

namespace tusk::ext {
namespace {

/// In the order of PHP's integer modes, which start at 1.
enum class Rounding : uint8_t { HalfUp, HalfDown, HalfEven, HalfOdd, Ceiling, Floor, TowardsZero, AwayFromZero };

Rounding rounding_from(const Value& mode) {
    static constexpr std::string_view kCases[] = {"HalfAwayFromZero", "HalfTowardsZero",  "HalfEven",
                                                  "HalfOdd",          "PositiveInfinity", "NegativeInfinity",
                                                  "TowardsZero",      "AwayFromZero"};
    if (mode.is_object()) {
        const std::string_view name = enum_case_name(mode.as_object());
        if (name == kCases[0]) return Rounding::HalfUp;
        return static_cast<Rounding>(std::find(std::begin(kCases), std::end(kCases), name) - kCases);
    }
    if (mode.as_int() < 1 || mode.as_int() > std::ssize(kCases)) {
        throw_argument_value_error(3, "must be a valid rounding mode (RoundingMode::*)");
    }
    return static_cast<Rounding>(mode.as_int() - 1);
}

double power_of_ten(int64_t exponent) {
    static constexpr double kExact[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                        1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    return exponent < std::ssize(kExact) ? kExact[exponent] : std::pow(10.0, static_cast<double>(exponent));
}

/// A number counts as halfway if it is the double nearest to the halfway decimal: 0.285 rounds up to 0.29.
double round_to(double number, int64_t places, Rounding mode) {
    if (!std::isfinite(number) || number == 0) return number;
    places = std::clamp<int64_t>(places, -INT32_MAX, INT32_MAX);
    const double scale = power_of_ten(std::abs(places));
    const auto unscaled = [&](double units) { return places > 0 ? units / scale : units * scale; };
    const double size = std::fabs(number);
    const double scaled = places > 0 ? size * scale : size / scale;
    if (!(scaled < 1e16)) return number;
    auto units = static_cast<double>(static_cast<int64_t>(scaled));
    if (unscaled(units + 1) == size) units += 1;
    if (units >= 1e16) return number;

    const double half = unscaled(units + 0.5);
    const auto is_inexact = [&] { return size > unscaled(units); };
    const auto is_odd = [&] { return (static_cast<int64_t>(units) & 1) != 0; };
    switch (mode) {
        case Rounding::HalfUp: units += size >= half; break;
        case Rounding::HalfDown: units += size > half; break;
        case Rounding::HalfEven: units += size > half || (size == half && is_odd()); break;
        case Rounding::HalfOdd: units += size > half || (size == half && !is_odd()); break;
        case Rounding::Ceiling: units += is_inexact() && number > 0; break;
        case Rounding::Floor: units += is_inexact() && number < 0; break;
        case Rounding::AwayFromZero: units += is_inexact(); break;
        case Rounding::TowardsZero: break;
    }
    // Larger powers of ten are not exact, so the decimal parser does the scaling.
    const double rounded =
        std::abs(places) < 23 ? unscaled(units) : parse_double_prefix(fmt::format("{:.0f}e{}", units, -places));
    return std::isfinite(rounded) ? std::copysign(rounded, number) : number;
}

/// An int, or a float once that would overflow.
Value parse_in_base(std::string_view digits, int base) {
    while (!digits.empty() && ascii::is_space(digits.front())) digits.remove_prefix(1);
    while (!digits.empty() && ascii::is_space(digits.back())) digits.remove_suffix(1);
    if (digits.size() >= 2 && digits[0] == '0') {
        const char prefix = ascii::to_lower(digits[1]);
        if ((base == 16 && prefix == 'x') || (base == 8 && prefix == 'o') || (base == 2 && prefix == 'b')) {
            digits.remove_prefix(2);
        }
    }
    int64_t exact = 0;
    std::optional<double> large;
    bool skipped = false;
    for (const char c : digits) {
        const int digit = digit_value(c);
        int64_t next = 0;
        if (digit >= base) {
            skipped = true;
        } else if (large || __builtin_mul_overflow(exact, base, &next) || __builtin_add_overflow(next, digit, &next)) {
            large = large.value_or(static_cast<double>(exact)) * base + digit;
        } else {
            exact = next;
        }
    }
    if (skipped) deprecated("Invalid characters passed for attempted conversion, these have been ignored");
    return large ? Value(*large) : Value(exact);
}

Str format_in_base(uint64_t number, int base) {
    char digits[64];
    return String::make({digits, std::to_chars(digits, std::end(digits), number, base).ptr});
}

Str format_large_in_base(double number, int base) {
    if (std::isinf(number)) throw_value_error("An infinite value cannot be converted to base {}", base);
    char digits[64];
    char* start = std::end(digits);
    do {
        *--start = "0123456789abcdefghijklmnopqrstuvwxyz"[static_cast<int>(std::fmod(number, base))];
        number = std::floor(number / base);
    } while (start > digits && number >= 1);
    return String::make({start, std::end(digits)});
}

/// Writes the digits of a rounded number's size, and returns whether it is negative.
bool append_rounded(StringBuilder& digits, const Value& number, int64_t decimals) {
    if (number.is_float()) {
        constexpr int64_t kMostDecimals = 318;
        const double rounded = round_to(number.as_float(), decimals, Rounding::HalfUp);
        append_fixed(digits, std::fabs(rounded), static_cast<int>(std::clamp<int64_t>(decimals, 0, kMostDecimals)));
        return rounded < 0;
    }
    uint64_t size = magnitude_of(number.as_int());
    if (decimals < -19) {
        size = 0;
    } else if (decimals < 0) {
        const auto unit = static_cast<uint64_t>(power_of_ten(-decimals));
        size = (size + unit / 2) / unit * unit;
    }
    digits.append(*format_in_base(size, 10));
    return number.as_int() < 0 && size != 0;
}

}  // namespace

static Value constant_INF() { return HUGE_VAL; }
static Value constant_NAN() { return std::nan(""); }

static Value php_abs(const Value& num) {
    if (num.is_int() && num.as_int() != INT64_MIN) return std::abs(num.as_int());
    return std::fabs(to_float(num));
}

static double php_ceil(const Value& num) { return std::ceil(to_float(num)); }
static double php_floor(const Value& num) { return std::floor(to_float(num)); }

static double php_round(const Value& num, int64_t precision, const Value& mode) {
    const Rounding rounding = rounding_from(mode);
    if (num.is_int() && precision >= 0) return static_cast<double>(num.as_int());
    return round_to(to_float(num), precision, rounding);
}

static double php_sin(double num) { return std::sin(num); }
static double php_cos(double num) { return std::cos(num); }
static double php_tan(double num) { return std::tan(num); }
static double php_asin(double num) { return std::asin(num); }
static double php_acos(double num) { return std::acos(num); }
static double php_atan(double num) { return std::atan(num); }
static double php_sinh(double num) { return std::sinh(num); }
static double php_cosh(double num) { return std::cosh(num); }
static double php_tanh(double num) { return std::tanh(num); }
static double php_asinh(double num) { return std::asinh(num); }
static double php_acosh(double num) { return std::acosh(num); }
static double php_atanh(double num) { return std::atanh(num); }
static double php_exp(double num) { return std::exp(num); }
static double php_expm1(double num) { return std::expm1(num); }
static double php_log1p(double num) { return std::log1p(num); }
static double php_log10(double num) { return std::log10(num); }
static double php_sqrt(double num) { return std::sqrt(num); }
static double php_atan2(double y, double x) { return std::atan2(y, x); }
static double php_hypot(double x, double y) { return std::hypot(x, y); }
static double php_pi() { return std::numbers::pi; }
static double php_deg2rad(double num) { return num / 180 * std::numbers::pi; }
static double php_rad2deg(double num) { return num / std::numbers::pi * 180; }
static double php_fmod(double num1, double num2) { return std::fmod(num1, num2); }
static double php_fdiv(double num1, double num2) { return num1 / num2; }
static double php_fpow(double num, double exponent) { return std::pow(num, exponent); }
static Value php_pow(const Value& num, const Value& exponent) { return apply(BinaryOperator::Power, num, exponent); }
static bool php_is_finite(double num) { return std::isfinite(num); }
static bool php_is_infinite(double num) { return std::isinf(num); }
static bool php_is_nan(double num) { return std::isnan(num); }

static double php_log(double num, double base) {
    if (base == std::numbers::e) return std::log(num);
    if (base == 2) return std::log2(num);
    if (base == 10) return std::log10(num);
    if (base == 1) return std::nan("");
    if (base <= 0) throw_argument_value_error(2, "must be greater than 0");
    return std::log(num) / std::log(base);
}

static int64_t php_intdiv(int64_t num1, int64_t num2) {
    if (num2 == 0) throw_exception("DivisionByZeroError", "Division by zero");
    if (num2 == -1 && num1 == INT64_MIN)
        throw_exception("ArithmeticError", "Division of PHP_INT_MIN by -1 is not an integer");
    return num1 / num2;
}

static Value php_bindec(String& digits) { return parse_in_base(digits, 2); }
static Value php_octdec(String& digits) { return parse_in_base(digits, 8); }
static Value php_hexdec(String& digits) { return parse_in_base(digits, 16); }
static Str php_decbin(int64_t num) { return format_in_base(num, 2); }
static Str php_decoct(int64_t num) { return format_in_base(num, 8); }
static Str php_dechex(int64_t num) { return format_in_base(num, 16); }

static Str php_base_convert(String& num, int64_t from_base, int64_t to_base) {
    if (from_base < 2 || from_base > 36) throw_argument_value_error(2, "must be between 2 and 36 (inclusive)");
    if (to_base < 2 || to_base > 36) throw_argument_value_error(3, "must be between 2 and 36 (inclusive)");
    const Value number = parse_in_base(num, static_cast<int>(from_base));
    const auto base = static_cast<int>(to_base);
    return number.is_int() ? format_in_base(number.as_int(), base) : format_large_in_base(number.as_float(), base);
}

static Str php_number_format(const Value& num, int64_t decimals, String* decimal_separator,
                             String* thousands_separator) {
    if (num.is_float() && !std::isfinite(num.as_float()))
        return String::make(std::isnan(num.as_float()) ? "nan" : "inf");
    StringBuilder digits;
    StringBuilder out;
    const bool is_whole = num.is_float() && std::fabs(num.as_float()) >= 0x1p52 && fits_int(num.as_float());
    if (append_rounded(digits, is_whole ? Value(float_to_int(num.as_float())) : num, decimals)) out.append('-');
    const std::string_view whole = digits.view().substr(0, digits.view().find('.'));
    for (size_t i = 0; i < whole.size(); ++i) {
        if (i > 0 && (whole.size() - i) % 3 == 0) out.append(thousands_separator ? thousands_separator->view() : ",");
        out.append(whole[i]);
    }
    if (decimals > 0) {
        const std::string_view fraction = digits.view().substr(std::min(whole.size() + 1, digits.size()));
        out.append(decimal_separator ? decimal_separator->view() : ".");
        out.append(fraction);
        out.append_repeated('0', std::min<size_t>(decimals, INT32_MAX) - fraction.size());
    }
    return out.finish();
}

}  // namespace tusk::ext
