// The decimal digits of a double. Numbers of everyday size need only one multiplication of integers.
#pragma once

#include <optional>

#include "base/numbers.h"

namespace tusk {

/// A positive number as 0.DIGITS times ten to the power of `point`, without trailing zeros.
struct Decimal {
    std::string_view digits;
    int point;
};

/// Rounds a finite number that is not negative to `precision` significant digits, which are kept in `scratch`.
Decimal to_decimal(double magnitude, int precision, NumberText& scratch);

/// `magnitude` times ten to the power of `decimals`, exactly rounded half to even. Nothing if either is out of the
/// everyday range.
std::optional<uint64_t> decimal_units(double magnitude, int decimals);

}  // namespace tusk
