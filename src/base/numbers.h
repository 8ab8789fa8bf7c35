// Numbers to and from text, by PHP's rules and regardless of the locale.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tusk {

/// The text of one number, held without allocating.
struct NumberText {
    /// The exact value of a double has at most 767 significant digits, so any precision fits.
    static constexpr size_t kCapacity = 792;

    char bytes[kCapacity];
    size_t size;

    std::string_view view() const { return {bytes, size}; }
};

/// The precision that asks for the fewest digits that read back as the same double.
inline constexpr int kShortestPrecision = -1;

NumberText format_int(int64_t value);

/// Formats with `precision` significant digits: "0.1", "1.0E+25", "-0", "INF", "NAN".
/// `force_fraction` adds ".0" to text that would otherwise read as an integer.
NumberText format_double(double value, int precision, bool force_fraction = false);

struct ParsedNumber {
    enum class Kind : uint8_t { None, Int, Float };

    Kind kind = Kind::None;
    bool trailing_data = false;  ///< Bytes other than whitespace follow the number.
    bool overflowed = false;     ///< Written as an integer but too big for one, so read as a float.
    int64_t int_value = 0;       ///< Set for Kind::Int.
    double float_value = 0;      ///< Set for both kinds.
};

/// Reads a numeric string, or the numeric prefix of a string. Whitespace may surround the number.
ParsedNumber parse_number(std::string_view text);

/// True for exactly the strings that become integer array keys: "12" and "-3", but not "012", "+1" or "-0".
bool parse_canonical_int(std::string_view text, int64_t& out);

/// Reads the longest decimal number that `text` starts with, or gives 0 and consumes nothing.
/// Unlike strtod it takes no whitespace, hexadecimal, "inf" or "nan".
double parse_double_prefix(std::string_view text, size_t* consumed = nullptr);

}  // namespace tusk
