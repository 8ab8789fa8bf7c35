// Decimal numbers of any size. Results are exact or cut off, never rounded, except by `round`.
#pragma once

#include <optional>

#include "ext/gmp/big_int.h"
#include "runtime/object.h"

namespace tusk::ext {

/// `units` / 10^`scale`
struct Decimal {
    /// Nothing if it is not well-formed.
    static std::optional<Decimal> parse(std::string_view text);
    /// With exactly this many decimals.
    Str to_string(uint64_t decimals) const;

    Decimal with_scale(uint64_t wanted) const;
    /// Without trailing zeros, as far as `least_scale`.
    Decimal trimmed(uint64_t least_scale = 0) const;

    Decimal plus(const Decimal& other) const;
    Decimal minus(const Decimal& other) const;
    Decimal times(const Decimal& other) const;
    // These throw DivisionByZeroError.
    Decimal divided_by(const Decimal& other, uint64_t decimals) const;
    Decimal modulo(const Decimal& other) const;
    /// `decimals` applies to a negative exponent.
    Decimal power(int64_t exponent, uint64_t decimals) const;
    /// Must not be negative.
    Decimal square_root(uint64_t decimals) const;
    /// `mode` is the name of a case of RoundingMode.
    Decimal round(int64_t precision, std::string_view mode) const;
    /// -1, 0 or 1.
    int compare(const Decimal& other) const { return minus(other).units.sign(); }

    BigInt units;
    uint64_t scale = 0;
};

/// What a complaint is about: an argument, or else, with position 0, the thing called `name`.
struct Subject {
    [[noreturn]] void refuse(std::string_view complaint) const;

    uint32_t position;
    std::string_view name = {};
};

// These throw ValueError.
Decimal require_decimal(const String& text, uint32_t position);
uint64_t require_scale(int64_t scale, uint32_t position);
int64_t require_precision(int64_t precision, uint32_t position);
int64_t require_exponent(const Decimal& exponent, Subject subject);
Decimal checked_square_root(const Decimal& number, uint64_t decimals, Subject subject);
/// The exponent is argument `position`, and the modulus the next.
Decimal power_modulo(const Decimal& base, Subject subject, const Decimal& exponent, const Decimal& modulus,
                     uint32_t position);

}  // namespace tusk::ext
