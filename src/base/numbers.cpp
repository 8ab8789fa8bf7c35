#include "base/numbers.h"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "base/ascii.h"
#include "base/decimal.h"

namespace tusk {
namespace {

char* put(char* out, std::string_view text) { return std::copy(text.begin(), text.end(), out); }

char* put_scientific(char* out, Decimal number) {
    *out++ = number.digits[0];
    *out++ = '.';
    out = put(out, number.digits.size() > 1 ? number.digits.substr(1) : "0");
    const int exponent = number.point - 1;
    out = put(out, exponent < 0 ? "E-" : "E+");
    return std::to_chars(out, out + 3, std::abs(exponent)).ptr;
}

char* put_fixed(char* out, Decimal number, bool force_fraction) {
    if (number.point <= 0) return put(std::fill_n(put(out, "0."), -number.point, '0'), number.digits);
    const auto whole = static_cast<size_t>(number.point);
    if (number.digits.size() > whole) {
        out = put(out, number.digits.substr(0, whole));
        *out++ = '.';
        return put(out, number.digits.substr(whole));
    }
    out = std::fill_n(put(out, number.digits), whole - number.digits.size(), '0');
    return force_fraction ? put(out, ".0") : out;
}

char* put_double(char* out, double value, int precision, bool force_fraction) {
    if (std::isnan(value)) return put(out, "NAN");
    if (std::signbit(value)) *out++ = '-';
    if (std::isinf(value)) return put(out, "INF");
    if (precision == 0) precision = 1;

    NumberText scratch;
    const Decimal number = to_decimal(std::fabs(value), precision, scratch);
    const int most_whole_digits = precision < 0 ? std::numeric_limits<double>::max_digits10 : precision;
    if (number.point < -3 || number.point > most_whole_digits) return put_scientific(out, number);
    return put_fixed(out, number, force_fraction);
}

const char* skip_spaces(const char* p, const char* end) {
    while (p != end && ascii::is_space(*p)) ++p;
    return p;
}

const char* skip_sign(const char* p, const char* end) { return p != end && (*p == '-' || *p == '+') ? p + 1 : p; }

}  // namespace

NumberText format_int(int64_t value) {
    NumberText text;
    text.size = std::to_chars(text.bytes, text.bytes + NumberText::kCapacity, value).ptr - text.bytes;
    return text;
}

NumberText format_double(double value, int precision, bool force_fraction) {
    NumberText text;
    text.size = put_double(text.bytes, value, precision, force_fraction) - text.bytes;
    return text;
}

ParsedNumber parse_number(std::string_view text) {
    const char* const end = text.data() + text.size();
    const char* const start = skip_spaces(text.data(), end);
    const char* const digits = skip_sign(start, end);
    const char* p = digits;
    while (p != end && ascii::is_digit(*p)) ++p;

    ParsedNumber number;
    const bool fits =
        p != digits && std::from_chars(*start == '+' ? digits : start, p, number.int_value).ec == std::errc{};
    if (fits) {
        number.kind = ParsedNumber::Kind::Int;
        number.float_value = static_cast<double>(number.int_value);
    }
    if (!fits || (p != end && (*p == '.' || *p == 'e' || *p == 'E'))) {
        size_t length = 0;
        const double value = parse_double_prefix({start, static_cast<size_t>(end - start)}, &length);
        if (length == 0) return {};
        const bool integer_syntax = start + length == p;
        if (!fits || !integer_syntax) {
            number = {.kind = ParsedNumber::Kind::Float, .overflowed = integer_syntax, .float_value = value};
        }
        p = start + length;
    }
    number.trailing_data = skip_spaces(p, end) != end;
    return number;
}

bool parse_canonical_int(std::string_view text, int64_t& out) {
    const size_t first = text.starts_with('-') ? 1 : 0;
    if (first == text.size() || !ascii::is_digit(text[first])) return false;
    if (text[first] == '0' && text.size() > 1) return false;
    int64_t value = 0;
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc{} || stop != end) return false;
    out = value;
    return true;
}

double parse_double_prefix(std::string_view text, size_t* consumed) {
    const char* const end = text.data() + text.size();
    const char* const digits = skip_sign(text.data(), end);
    double value = 0;
    size_t length = 0;
    if (digits != end && (ascii::is_digit(*digits) || *digits == '.')) {
        const auto [stop, error] = fast_float::from_chars(digits, end, value);
        if (error != std::errc::invalid_argument) {
            length = stop - text.data();
            if (text[0] == '-') value = -value;
        }
    }
    if (consumed != nullptr) *consumed = length;
    return value;
}

}  // namespace tusk
