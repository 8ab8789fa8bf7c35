// Validating numbers, booleans and patterns.
#include <charconv>
#include <cmath>

#include "ext/filter/filters.h"
#include "ext/pcre/matcher.h"
#include "ext/standard/bytes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext::filter {
namespace {

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view kSpace = " \t\r\v\n";
    const size_t first = text.find_first_not_of(kSpace);
    return first == kNotFound ? "" : text.substr(first, text.find_last_not_of(kSpace) + 1 - first);
}

template <class Int>
std::optional<int64_t> parse_all(std::string_view digits, int base) {
    Int number = 0;
    const auto [end, status] = std::from_chars(digits.begin(), digits.end(), number, base);
    if (status != std::errc() || end != digits.end()) return std::nullopt;
    return static_cast<int64_t>(number);
}

std::optional<int64_t> parse_int(std::string_view text, const Settings& settings) {
    if (text.size() > 1 && text[0] == '0') {
        const char letter = ascii::to_lower(text[1]);
        if (settings.has(kAllowHex) && letter == 'x') return parse_all<uint64_t>(text.substr(2), 16);
        if (settings.has(kAllowOctal)) return parse_all<uint64_t>(text.substr(letter == 'o' ? 2 : 1), 8);
        return std::nullopt;
    }
    const std::string_view digits = text.substr(text.starts_with('+') || text.starts_with('-'));
    if (digits.empty() || !ascii::is_digit(digits[0]) || (digits[0] == '0' && digits.size() > 1)) return std::nullopt;
    return parse_all<int64_t>(text[0] == '-' ? text : digits, 10);
}

template <class Number>
Result within_range(Number number, const Settings& settings, Number (*convert)(const Value&)) {
    const Value* least = settings.option("min_range");
    if (least && number < convert(*least)) return std::nullopt;
    const Value* most = settings.option("max_range");
    if (most && number > convert(*most)) return std::nullopt;
    return number;
}

/// The number with a full stop and without separators; nothing if it is malformed.
std::optional<std::string> plain_float(std::string_view text, char decimal, std::string_view separators) {
    std::string plain;
    const auto take_sign = [&] {
        if (!text.starts_with('+') && !text.starts_with('-')) return;
        plain += text[0];
        text.remove_prefix(1);
    };
    const auto take_digits = [&] {
        const size_t count = std::min(text.find_first_not_of("0123456789"), text.size());
        plain += text.substr(0, count);
        text.remove_prefix(count);
        return count;
    };
    const auto at_exponent = [&] { return !text.empty() && ascii::to_lower(text[0]) == 'e'; };
    take_sign();
    for (bool is_first = true;; is_first = false) {
        const size_t count = take_digits();
        if (!is_first && count != 3) return std::nullopt;
        if (text.empty() || text[0] == decimal || at_exponent()) break;
        if (separators.find(text[0]) == kNotFound || count < 1 || count > 3) return std::nullopt;
        text.remove_prefix(1);
    }
    if (text.starts_with(decimal)) {
        plain += '.';
        text.remove_prefix(1);
        take_digits();
    }
    if (at_exponent()) {
        plain += 'e';
        text.remove_prefix(1);
        take_sign();
        take_digits();
    }
    return text.empty() ? std::optional(plain) : std::nullopt;
}

}  // namespace

Result validate_int(String& text, const Settings& settings) {
    const std::optional<int64_t> number = parse_int(trimmed(text), settings);
    return number ? within_range(*number, settings, to_int) : std::nullopt;
}

Result validate_bool(String& text, const Settings&) {
    const std::string_view word = trimmed(text);
    for (const std::string_view yes : {"1", "on", "yes", "true"}) {
        if (ascii::equal_ignoring_case(word, yes)) return true;
    }
    for (const std::string_view no : {"", "0", "off", "no", "false"}) {
        if (ascii::equal_ignoring_case(word, no)) return false;
    }
    return std::nullopt;
}

Result validate_float(String& text, const Settings& settings) {
    if (trimmed(text).empty()) return std::nullopt;
    const String* decimal = settings.string_option("decimal");
    if (decimal && decimal->size() != 1)
        throw_value_error(R"({}(): "decimal" option must be one character long)", running_function_name());
    const String* thousand = settings.string_option("thousand");
    if (thousand && thousand->is_empty())
        throw_value_error(R"({}(): "thousand" option must not be empty)", running_function_name());
    const std::string_view separators = !settings.has(kAllowThousand) ? "" : (thousand ? thousand->view() : "',.");
    const std::optional<std::string> plain = plain_float(trimmed(text), decimal ? (*decimal)[0] : '.', separators);
    if (!plain) return std::nullopt;
    const ParsedNumber parsed = parse_number(*plain);
    if (parsed.kind == ParsedNumber::Kind::None || parsed.trailing_data) return std::nullopt;
    const double number =
        parsed.kind == ParsedNumber::Kind::Int ? static_cast<double>(parsed.int_value) : parsed.float_value;
    const bool underflows = number == 0 && plain->find_first_of("123456789") != kNotFound;
    return underflows || !std::isfinite(number) ? std::nullopt : within_range(number, settings, to_float);
}

bool matches(const String& source, const String& text) {
    PcreState& pcre = state<PcreState>();
    const PregError earlier = pcre.last_error;
    const Ref<Pattern> pattern = pcre.begin_with(source);
    const bool found = pattern && Matcher(pcre, *pattern, text).next();
    pcre.last_error = earlier;
    return found;
}

Result validate_regexp(String& text, const Settings& settings) {
    const Str pattern(settings.string_option("regexp"));
    if (!pattern) throw_value_error(R"({}(): "regexp" option is missing)", running_function_name());
    return matches(*pattern, text) ? Result(text) : std::nullopt;
}

}  // namespace tusk::ext::filter
