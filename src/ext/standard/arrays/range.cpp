#include "ext/standard/arrays/range.stub.h"

#include <algorithm>
#include <cmath>

#include "ext/standard/arrays/elements.h"
#include "ext/standard/bytes.h"

namespace tusk::ext {
namespace {

struct Bound {
    /// A digit is a character beside another character, and otherwise a number.
    enum class Kind : uint8_t { Int, Float, Character, Digit };

    Kind kind = Kind::Int;
    int64_t integer = 0;
    double real = 0;
    uint8_t byte = 0;

    bool is_byte() const { return kind >= Kind::Character; }
};

double require_finite(double number, uint32_t position) {
    if (std::isfinite(number)) return number;
    throw_argument_value_error(position, "must be a finite number, {} provided", std::isnan(number) ? "NAN" : "INF");
}

Bound read_bound(const Value& value, uint32_t position, std::string_view name) {
    using enum Bound::Kind;
    if (value.is_int()) return {Int, value.as_int(), static_cast<double>(value.as_int())};
    if (value.is_float()) return {Float, 0, require_finite(value.as_float(), position)};
    const String& text = value.as_string();
    if (text.is_empty()) {
        function_warning("Argument #{} (${}) must not be empty, casted to 0", position, name);
        return {};
    }
    const auto byte = static_cast<uint8_t>(text[0]);
    const ParsedNumber number = parse_number(text);
    if (number.kind == ParsedNumber::Kind::None || number.trailing_data) {
        if (text.size() > 1) {
            function_warning("Argument #{} (${}) must be a single byte, subsequent bytes are ignored", position, name);
        }
        return {Character, 0, 0, byte};
    }
    if (number.kind == ParsedNumber::Kind::Float) return {Float, 0, require_finite(number.float_value, position)};
    return {text.size() == 1 ? Digit : Int, number.int_value, number.float_value, byte};
}

void check_step(bool ascends, bool is_negative, bool passes_end) {
    if (ascends && is_negative) throw_argument_value_error(3, "must be greater than 0 for increasing ranges");
    if (passes_end) {
        throw_argument_value_error(
            3, "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)");
    }
}

Arr int_range(int64_t start, int64_t end, int64_t signed_step) {
    if (start == end) return Array::list({start});
    const auto [low, high] = std::minmax(start, end);
    const uint64_t span = static_cast<uint64_t>(high) - static_cast<uint64_t>(low);
    const uint64_t step = magnitude_of(signed_step);
    check_step(start < end, signed_step < 0, span < step);
    const uint64_t steps = span / step;
    if (steps >= Array::kMaxSize - 1) {
        throw_value_error(
            "The supplied range exceeds the maximum array size by {} elements: start={}, end={}, step={}. Calculated "
            "size: {}. Maximum size: {}.",
            steps - (Array::kMaxSize - 1), low, high, step, steps, Array::kMaxSize);
    }
    Arr result = Array::make(steps + 1);
    const uint64_t stride = start < end ? step : 0 - step;
    for (uint64_t i = 0; i <= steps; ++i) result->fill(static_cast<uint64_t>(start) + i * stride);
    return result;
}

Arr float_range(double start, double end, double signed_step) {
    if (start == end) return Array::list({start});
    const auto [low, high] = std::minmax(start, end);
    const double step = std::fabs(signed_step);
    check_step(start < end, signed_step < 0, high - low < step);
    const double size = (high - low) / step + 1;
    if (size >= Array::kMaxSize) {
        throw_value_error(
            "The supplied range exceeds the maximum array size by {:.1f} elements: start={:.1f}, end={:.1f}, "
            "step={:.1f}. Max size: {}",
            size - Array::kMaxSize, low, high, step, Array::kMaxSize);
    }
    const auto count = static_cast<uint32_t>(std::round(size));
    Arr result = Array::make(count);
    for (uint32_t i = 0; i < count; ++i) {
        const double element = start < end ? start + i * step : start - i * step;
        if (element < low || element > high) break;
        result->fill(element);
    }
    return result;
}

}  // namespace

Arr php_range(const Value& first, const Value& last, const Value& step) {
    using enum Bound::Kind;
    const double real_step = require_finite(to_float(step), 3);
    if (real_step == 0) throw_argument_value_error(3, "cannot be 0");
    if (step.is_int() && step.as_int() == INT64_MIN)
        throw_argument_value_error(3, "must be greater than {}", INT64_MIN);
    const bool is_whole = step.is_int() || (fits_int(std::fabs(real_step)) && std::trunc(real_step) == real_step);
    const Bound start = read_bound(first, 1, "start");
    const Bound end = read_bound(last, 2, "end");

    const bool has_character = start.kind == Character || end.kind == Character;
    if (start.is_byte() && end.is_byte() && is_whole) {
        Arr bytes = int_range(start.byte, end.byte, to_int(step));
        for (Value& byte : bytes->mutable_slots()) byte = String::character(static_cast<char>(byte.as_int()));
        return bytes;
    }
    if (has_character && start.is_byte() && end.is_byte()) {
        function_warning(
            "Argument #3 ($step) must be of type int when generating an array of characters, inputs converted to 0");
    } else if (has_character) {
        const std::string_view names[] = {"#1 ($start)", "#2 ($end)"};
        function_warning(
            "Argument {0} must be a single byte string if argument {1} is a single byte string, argument {1} converted "
            "to 0",
            names[start.is_byte()], names[end.is_byte()]);
    }
    if (!is_whole || start.kind == Float || end.kind == Float) return float_range(start.real, end.real, real_step);
    return int_range(start.integer, end.integer, to_int(step));
}

}  // namespace tusk::ext
