#include "base/decimal.h"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace tusk {
namespace {

constexpr int kMostSignificantDigits = 767;
/// No two numbers of so many digits read as the same double.
constexpr int kDistinctDigits = 15;
constexpr int kFractionBits = 52;
constexpr int kExponentBias = 1023;

constexpr auto kPowersOfTen = [] {
    std::array<uint64_t, 20> powers{1};
    for (size_t i = 1; i < powers.size(); ++i) powers[i] = powers[i - 1] * 10;
    return powers;
}();

int binary_exponent(double magnitude) {
    return static_cast<int>(std::bit_cast<uint64_t>(magnitude) >> kFractionBits) - kExponentBias;
}

/// `units` is not zero.
Decimal from_units(uint64_t units, int decimals, NumberText& scratch) {
    const auto drop_zeros = [&](int count) __attribute__((always_inline)) {
        const bool has_zeros = units % kPowersOfTen[count] == 0;
        units = has_zeros ? units / kPowersOfTen[count] : units;
        decimals -= has_zeros ? count : 0;
    };
    if (units % 10 == 0) {
        drop_zeros(8);
        drop_zeros(4);
        drop_zeros(2);
        drop_zeros(1);
    }
    const char* end = std::to_chars(scratch.bytes, std::end(scratch.bytes), units).ptr;
    return {{scratch.bytes, end}, static_cast<int>(end - scratch.bytes) - decimals};
}

Decimal to_decimal_in_general(double magnitude, int precision, NumberText& scratch) {
    char* const first = scratch.bytes;
    char* const last = first + NumberText::kCapacity;
    constexpr auto kFormat = std::chars_format::scientific;
    const char* const end =
        precision < 0
            ? std::to_chars(first, last, magnitude, kFormat).ptr
            : std::to_chars(first, last, magnitude, kFormat, std::min(precision, kMostSignificantDigits) - 1).ptr;

    const char* mark = end - 4;  // The exponent is "e+dd" or "e+ddd".
    if (*mark != 'e') --mark;
    int exponent = 0;
    for (const char* p = mark + 2; p != end; ++p) exponent = exponent * 10 + (*p - '0');
    const int point = (mark[1] == '-' ? -exponent : exponent) + 1;

    char* digits = first;
    if (first[1] == '.') *++digits = first[0];
    while (mark > digits + 1 && mark[-1] == '0') --mark;
    return {{digits, static_cast<size_t>(mark - digits)}, point};
}

}  // namespace

std::optional<uint64_t> decimal_units(double magnitude, int decimals) {
    constexpr uint64_t kLeadingBit = uint64_t{1} << kFractionBits;
    const int shift = kFractionBits - binary_exponent(magnitude);
    if (shift < 1 || shift > 127 || decimals < 0 || decimals >= std::ssize(kPowersOfTen)) return {};
    const uint64_t significand = (std::bit_cast<uint64_t>(magnitude) & (kLeadingBit - 1)) | kLeadingBit;
    const __uint128_t scaled = __uint128_t{significand} * kPowersOfTen[decimals];
    const __uint128_t below_half = (__uint128_t{1} << (shift - 1)) - 1;
    const __uint128_t units = (scaled + below_half + ((scaled >> shift) & 1)) >> shift;
    if (units > INT64_MAX) return {};
    return static_cast<uint64_t>(units);
}

Decimal to_decimal(double magnitude, int precision, NumberText& scratch) {
    if (precision > kDistinctDigits) return to_decimal_in_general(magnitude, precision, scratch);
    const int digits = precision < 0 ? kDistinctDigits : precision;
    // 1233 / 4096 is log10(2). The estimate of the decimal exponent may be one too low.
    int decimals = digits - 1 - (binary_exponent(magnitude) * 1233 >> 12);
    std::optional<uint64_t> units = decimal_units(magnitude, decimals);
    if (units && *units >= kPowersOfTen[digits]) units = decimal_units(magnitude, --decimals);
    // Both operands are exact, so the quotient is what the digits would read as.
    const auto reads_back = [&] {
        return static_cast<double>(*units) / static_cast<double>(kPowersOfTen[decimals]) == magnitude;
    };
    if (units && (precision >= 0 || reads_back())) return from_units(*units, decimals, scratch);
    return to_decimal_in_general(magnitude, precision, scratch);
}

}  // namespace tusk
