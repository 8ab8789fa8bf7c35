#include "ext/standard/printf.h"

#include <langinfo.h>

#include <charconv>
#include <climits>
#include <cmath>

#include "base/decimal.h"
#include "ext/standard/bytes.h"
#include "ext/standard/printf.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/output.h"

namespace tusk::ext {

void append_fixed(StringBuilder& out, double number, int decimals) {
    if (const std::optional<uint64_t> units = decimal_units(number, decimals)) {
        char text[24];
        char* start = std::end(text);
        uint64_t rest = *units;
        for (int written = 0; rest > 0 || written <= decimals; ++written, rest /= 10) {
            if (written == decimals && decimals > 0) *--start = '.';
            *--start = static_cast<char>('0' + rest % 10);
        }
        return append_bytes(out, {start, std::end(text)});
    }
    const size_t room = (number < 1e15 ? 18 : 312) + static_cast<size_t>(decimals);
    char* start = out.reserve(room);
    out.commit(std::to_chars(start, start + room, number, std::chars_format::fixed, decimals).ptr - start);
}

namespace {

struct Conversion {
    size_t width = 0;
    std::optional<int> precision;
    /// False for a bare full stop, whose precision of 0 only applies to floats.
    bool truncates = false;
    char padding = ' ';
    bool aligns_left = false;
    bool shows_plus = false;
};

class Formatter {
public:
    Formatter(std::string_view format, std::span<const Value> values) : format_(format), values_(values) {}

    Str run() {
        // Room for a long first value and what follows it, so that it is not copied again.
        if (!values_.empty() && values_[0].is_string() && values_[0].as_string().size() > 2 * kUsualRest)
            out_.reserve(values_[0].as_string().size() + format_.size() + kUsualRest);
        while (at_ < format_.size()) {
            const size_t percent = scan_until(format_, at_, [](auto c) { return c == '%'; });
            append_bytes(out_, format_.substr(at_, percent - at_));
            at_ = percent + 1;
            if (percent == format_.size()) break;
            if (accept('%')) {
                out_.append('%');
            } else {
                convert_next();
            }
        }
        return out_.finish();
    }

    /// How many values the format needs if that is more than there are, otherwise 0.
    size_t shortfall() const { return needed_; }

private:
    static constexpr int kDefaultPrecision = 6;
    static constexpr size_t kUsualRest = 128;
    static constexpr int kMaxPrecision = 53;

    char peek() const { return at_ < format_.size() ? format_[at_] : '\0'; }
    bool accept(char expected) {
        if (peek() != expected) return false;
        ++at_;
        return true;
    }

    /// Saturates at INT_MAX.
    int read_number() {
        int64_t number = 0;
        while (ascii::is_digit(peek())) number = std::min<int64_t>(number * 10 + (format_[at_++] - '0'), INT_MAX);
        return static_cast<int>(number);
    }

    /// Reads "2$".
    std::optional<size_t> read_position() {
        const size_t start = at_;
        const int number = read_number();
        if (!accept('$')) {
            at_ = start;
            return std::nullopt;
        }
        if (number == 0 || number == INT_MAX) {
            throw_value_error("Argument number specifier must be greater than zero and less than {}", INT_MAX);
        }
        return number - 1;
    }

    const Value* take_value(std::optional<size_t> position) {
        const size_t index = position ? *position : next_value_++;
        if (index < values_.size()) return &values_[index].deref();
        needed_ = std::max(needed_, index + 1);
        return nullptr;
    }

    void read_flags(Conversion& conversion) {
        for (;; ++at_) {
            switch (peek()) {
                case ' ':
                case '0': conversion.padding = peek(); break;
                case '-': conversion.aligns_left = true; break;
                case '+': conversion.shows_plus = true; break;
                case '\'':
                    if (++at_ == format_.size()) throw_value_error("Missing padding character");
                    conversion.padding = peek();
                    break;
                default: return;
            }
        }
    }

    /// Reads a width or a precision; nothing if the value that gives it is missing.
    std::optional<int> read_amount(std::string_view name, int minimum) {
        if (!accept('*')) {
            const int number = read_number();
            if (number == INT_MAX) throw_value_error("{} must be between 0 and {}", name, INT_MAX);
            return number;
        }
        const Value* value = take_value(read_position());
        if (!value) return std::nullopt;
        if (!value->is_int()) throw_value_error("{} must be an integer", name);
        if (value->as_int() < minimum || value->as_int() > INT_MAX) {
            throw_value_error("{} must be between {} and {}", name, minimum, INT_MAX);
        }
        return static_cast<int>(value->as_int());
    }

    void convert_next() {
        Conversion conversion;
        std::optional<size_t> position;
        if (!ascii::is_alpha(peek())) {
            position = read_position();
            read_flags(conversion);
            const std::optional<int> width = read_amount("Width", 0);
            if (!width) return;
            conversion.width = *width;
            if (accept('.')) {
                conversion.truncates = peek() == '*' || ascii::is_digit(peek());
                conversion.precision = read_amount("Precision", -1);
                if (!conversion.precision) return;
            }
        }
        accept('l');
        const Value* value = take_value(position);
        if (!value) return;
        if (at_ == format_.size()) throw_value_error("Missing format specifier at end of string");
        convert(format_[at_++], *value, conversion);
    }

    void convert(char specifier, const Value& value, Conversion conversion) {
        if (conversion.precision == -1 && std::string_view("gGhH").find(specifier) == kNotFound) {
            throw_value_error("Precision -1 is only supported for %g, %G, %h and %H");
        }
        switch (specifier) {
            case 's':
                return append_padded(
                    to_string(value)->view().substr(0, conversion.truncates ? *conversion.precision : kNotFound),
                    conversion);
            case 'd':
            case 'u': return append_decimal(to_int(value), specifier == 'd', conversion);
            case 'b': return append_bits(to_int(value), 1, kLowerHexDigits, conversion);
            case 'o': return append_bits(to_int(value), 3, kLowerHexDigits, conversion);
            case 'x': return append_bits(to_int(value), 4, kLowerHexDigits, conversion);
            case 'X': return append_bits(to_int(value), 4, kUpperHexDigits, conversion);
            case 'c': return out_.append(static_cast<char>(to_int(value)));
            case '%': return out_.append('%');
            case 'e':
            case 'E':
            case 'f':
            case 'F':
            case 'g':
            case 'G':
            case 'h':
            case 'H': return append_float(to_float(value), specifier, conversion);
            default: throw_value_error("Unknown format specifier \"{}\"", specifier);
        }
    }

    void append_padded(std::string_view text, const Conversion& conversion, bool has_sign = false) {
        if (conversion.width <= text.size()) return append_bytes(out_, text);
        const size_t gap = conversion.width - text.size();
        size_t before_gap = has_sign && conversion.padding == '0' ? 1 : 0;
        if (conversion.aligns_left) before_gap = text.size();
        append_bytes(out_, text.substr(0, before_gap));
        out_.append_repeated(conversion.padding, gap);
        append_bytes(out_, text.substr(before_gap));
    }

    void append_decimal(int64_t number, bool is_signed, Conversion conversion) {
        char text[24];
        const bool has_sign = is_signed && (number < 0 || conversion.shows_plus);
        text[0] = number < 0 ? '-' : '+';
        const uint64_t digits = is_signed ? magnitude_of(number) : static_cast<uint64_t>(number);
        const char* end = std::to_chars(text + has_sign, std::end(text), digits).ptr;
        // Zeros on the right would change the number.
        if (conversion.aligns_left && conversion.padding == '0') conversion.padding = ' ';
        append_padded({text, end}, conversion, has_sign);
    }

    void append_bits(uint64_t bits, int bits_per_digit, std::string_view digits, const Conversion& conversion) {
        char text[64];
        char* start = std::end(text);
        do {
            *--start = digits[bits & ((1U << bits_per_digit) - 1)];
            bits >>= bits_per_digit;
        } while (bits);
        // PHP prints no digits at all where these conversions have a precision.
        append_padded({conversion.truncates ? std::end(text) : start, std::end(text)}, conversion);
    }

    static void append_scientific(StringBuilder& text, double number, int decimals) {
        NumberText scratch;
        const auto [digits, point] = to_decimal(number, decimals + 1, scratch);
        text.append(digits[0]);
        if (decimals > 0) text.append('.');
        append_bytes(text, digits.substr(1));
        text.append_repeated('0', decimals + 1 - digits.size());
        text.append(point > 0 ? "e+" : "e-");
        text.append_int(std::abs(point - 1));
    }

    void append_float(double number, char specifier, const Conversion& conversion) {
        int precision = conversion.precision.value_or(kDefaultPrecision);
        if (precision > kMaxPrecision) {
            function_notice("Requested precision of {} digits was truncated to PHP maximum of {} digits", precision,
                            kMaxPrecision);
            precision = kMaxPrecision;
        }
        if (std::isnan(number)) return out_.append("NaN");
        if (std::isinf(number)) return out_.append(number < 0 ? "-INF" : "INF");

        const char style = ascii::to_lower(specifier);
        const bool negative = style == 'e' || style == 'f' ? number < 0 : std::signbit(number);
        StringBuilder text;
        if (negative || conversion.shows_plus) text.append(negative ? '-' : '+');
        if (style == 'f') {
            append_fixed(text, std::fabs(number), precision);
        } else if (style == 'e') {
            append_scientific(text, std::fabs(number), precision);
        } else {
            text.append(format_double(std::fabs(number), precision == 0 ? 1 : precision).view());
        }
        const char point = specifier == 'f' || style == 'g' ? *nl_langinfo(RADIXCHAR) : '.';
        for (char& c : std::span(text.data(), text.size())) {
            if (c == '.') c = point;
            if (c == 'e' || c == 'E') c = specifier == style ? 'e' : 'E';
        }
        append_padded(text.view(), conversion, negative || conversion.shows_plus);
    }

    std::string_view format_;
    std::span<const Value> values_;
    size_t at_ = 0;
    size_t next_value_ = 0;
    size_t needed_ = 0;
    StringBuilder out_;
};

int64_t echo_and_count(const Str& text) {
    check_pending();
    echo(*text);
    return static_cast<int64_t>(text->size());
}

}  // namespace

Str format_printf(std::string_view format, std::span<const Value> values, size_t leading_arguments) {
    Formatter formatter(format, values);
    Str result = formatter.run();
    if (formatter.shortfall()) {
        throw_exception("ArgumentCountError", "{} arguments are required, {} given",
                        formatter.shortfall() + leading_arguments, values.size() + leading_arguments);
    }
    return result;
}

Str format_printf(std::string_view format, const Array& values) {
    const Arr list = Array::make(values.size());
    for (const Value& value : values.values()) list->fill(value.deref());
    Formatter formatter(format, list->slots());
    Str result = formatter.run();
    if (formatter.shortfall()) {
        throw_value_error("The arguments array must contain {} items, {} given", formatter.shortfall(), values.size());
    }
    return result;
}

static Str php_sprintf(String& format, std::span<Value> values) { return format_printf(format, values); }
static Str php_vsprintf(String& format, const Array& values) { return format_printf(format, values); }
static int64_t php_printf(String& format, std::span<Value> values) {
    return echo_and_count(format_printf(format, values));
}
static int64_t php_vprintf(String& format, const Array& values) {
    return echo_and_count(format_printf(format, values));
}

}  // namespace tusk::ext
