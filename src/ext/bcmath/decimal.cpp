#include "ext/bcmath/decimal.h"

#include <algorithm>
#include <climits>

#include "ext/standard/bytes.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

BigInt power_of_ten(uint64_t exponent) { return BigInt(10).power(exponent); }

BigInt shifted(const BigInt& number, uint64_t digits) {
    return digits == 0 || number.sign() == 0 ? number : number.times(power_of_ten(digits));
}

Decimal combine(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), const Decimal& a, const Decimal& b) {
    if (a.scale < b.scale) return {BigInt::from(operation, shifted(a.units, b.scale - a.scale), b.units), b.scale};
    if (a.scale > b.scale) return {BigInt::from(operation, a.units, shifted(b.units, a.scale - b.scale)), a.scale};
    return {BigInt::from(operation, a.units, b.units), a.scale};
}

/// `half` compares what was cut off with half a unit.
bool rounds_away(std::string_view mode, int sign, int half, bool is_odd) {
    if (mode == "TowardsZero" || mode == "AwayFromZero") return mode == "AwayFromZero";
    if (mode == "NegativeInfinity" || mode == "PositiveInfinity") return (sign > 0) == (mode == "PositiveInfinity");
    if (half != 0) return half > 0;
    return mode == "HalfAwayFromZero" || (mode == "HalfEven" && is_odd) || (mode == "HalfOdd" && !is_odd);
}

BigInt require_integer(const Decimal& number, Subject subject) {
    Decimal whole = number.trimmed();
    if (whole.scale != 0) subject.refuse("cannot have a fractional part");
    return std::move(whole.units);
}

}  // namespace

std::optional<Decimal> Decimal::parse(std::string_view text) {
    const bool is_negative = text.starts_with('-');
    text.remove_prefix(is_negative || text.starts_with('+'));
    const size_t point = std::min(text.find('.'), text.size());
    const std::string_view fraction = text.substr(std::min(point + 1, text.size()));
    StringBuilder digits;
    digits.append(is_negative ? "-0" : "00");
    digits.append(text.substr(0, point));
    digits.append(fraction);
    if (!std::ranges::all_of(digits.view().substr(1), ascii::is_digit)) return std::nullopt;
    digits.append('\0');
    Decimal number{{}, fraction.size()};
    mpz_set_str(number.units, digits.data(), 10);
    return number;
}

Str Decimal::to_string(uint64_t decimals) const {
    if (decimals < scale) return with_scale(decimals).to_string(decimals);
    const Str text = units.to_string();
    const std::string_view digits = text->view().substr(units.sign() < 0);
    const size_t whole = digits.size() - std::min(scale, digits.size());
    StringBuilder out;
    if (units.sign() < 0) out.append('-');
    out.append(whole == 0 ? "0" : digits.substr(0, whole));
    if (decimals > 0) out.append('.');
    out.append_repeated('0', scale - (digits.size() - whole));
    out.append(digits.substr(whole));
    out.append_repeated('0', decimals - scale);
    return out.finish();
}

Decimal Decimal::with_scale(uint64_t wanted) const {
    if (wanted >= scale) return {shifted(units, wanted - scale), wanted};
    if (scale - wanted > mpz_sizeinbase(units, 10)) return {{}, wanted};
    return {BigInt::from(mpz_tdiv_q, units, power_of_ten(scale - wanted)), wanted};
}

Decimal Decimal::trimmed(uint64_t least_scale) const {
    if (scale <= least_scale || units.sign() == 0) return with_scale(std::min(scale, least_scale));
    BigInt rest;
    const uint64_t zeros = mpz_remove(rest, units, BigInt(10));
    return with_scale(std::max(scale - std::min(zeros, scale), least_scale));
}

Decimal Decimal::plus(const Decimal& other) const { return combine(mpz_add, *this, other); }
Decimal Decimal::minus(const Decimal& other) const { return combine(mpz_sub, *this, other); }
Decimal Decimal::times(const Decimal& other) const { return {units.times(other.units), scale + other.scale}; }

Decimal Decimal::divided_by(const Decimal& other, uint64_t decimals) const {
    if (other.units.sign() == 0) throw_exception("DivisionByZeroError", "Division by zero");
    return {BigInt::from(mpz_tdiv_q, with_scale(other.scale + decimals).units, other.units), decimals};
}

Decimal Decimal::modulo(const Decimal& other) const {
    if (other.units.sign() == 0) throw_exception("DivisionByZeroError", "Modulo by zero");
    return combine(mpz_tdiv_r, *this, other);
}

Decimal Decimal::power(int64_t exponent, uint64_t decimals) const {
    if (exponent < 0 && units.sign() == 0) throw_exception("DivisionByZeroError", "Negative power of zero");
    const Decimal base = trimmed();
    Decimal result{base.units.power(magnitude_of(exponent))};
    if (__builtin_mul_overflow(base.scale, magnitude_of(exponent), &result.scale) || result.scale > INT64_MAX)
        throw_value_error("scale of the result is too large");
    return exponent < 0 ? Decimal{BigInt(1)}.divided_by(result, decimals) : result;
}

Decimal Decimal::square_root(uint64_t decimals) const {
    return {BigInt::from(mpz_sqrt, with_scale(2 * decimals).units), decimals};
}

Decimal Decimal::round(int64_t precision, std::string_view mode) const {
    if (precision >= 0 && static_cast<uint64_t>(precision) >= scale) return *this;
    const uint64_t dropped = scale - static_cast<uint64_t>(precision);
    // Past the first digit, dropping more changes nothing that decides the direction.
    const BigInt unit = power_of_ten(std::min(dropped, mpz_sizeinbase(units, 10) + 1));
    BigInt kept;
    BigInt rest;
    mpz_tdiv_qr(kept, rest, units, unit);
    mpz_mul_2exp(rest, rest, 1);
    if (rest.sign() != 0 && rounds_away(mode, units.sign(), mpz_cmpabs(rest, unit), kept.is_odd()))
        mpz_add(kept, kept, BigInt(units.sign()));
    if (precision < 0) return {shifted(kept, magnitude_of(precision))};
    return {std::move(kept), static_cast<uint64_t>(precision)};
}

void Subject::refuse(std::string_view complaint) const {
    throw_argument_value_error(position, "{}{}{}", name, name.empty() ? "" : " ", complaint);
}

Decimal require_decimal(const String& text, uint32_t position) {
    std::optional<Decimal> number = Decimal::parse(text);
    if (!number) throw_argument_value_error(position, "is not well-formed");
    return *std::move(number);
}

uint64_t require_scale(int64_t scale, uint32_t position) {
    if (scale < 0 || scale > INT_MAX) throw_argument_value_error(position, "must be between 0 and {}", INT_MAX);
    return static_cast<uint64_t>(scale);
}

int64_t require_precision(int64_t precision, uint32_t position) {
    if (precision > INT_MAX) throw_argument_value_error(position, "must be between {} and {}", INT64_MIN, INT_MAX);
    return precision;
}

int64_t require_exponent(const Decimal& exponent, Subject subject) {
    const BigInt whole = require_integer(exponent, subject);
    if (whole.bit_count() > 63) subject.refuse("is too large");
    return mpz_get_si(whole);
}

Decimal checked_square_root(const Decimal& number, uint64_t decimals, Subject subject) {
    if (number.units.sign() < 0) subject.refuse("must be greater than or equal to 0");
    return number.square_root(decimals);
}

Decimal power_modulo(const Decimal& base, Subject subject, const Decimal& exponent, const Decimal& modulus,
                     uint32_t position) {
    const BigInt number = require_integer(base, subject);
    const BigInt count = require_integer(exponent, {position});
    if (count.sign() < 0) Subject{position}.refuse("must be greater than or equal to 0");
    const BigInt divisor = require_integer(modulus, {position + 1});
    if (divisor.sign() == 0) throw_exception("DivisionByZeroError", "Modulo by zero");
    // The remainder has the sign of the power.
    BigInt result = BigInt::from(mpz_powm, BigInt::from(mpz_abs, number), count, divisor);
    if (number.sign() < 0 && count.is_odd()) mpz_neg(result, result);
    return {std::move(result)};
}

}  // namespace tusk::ext
