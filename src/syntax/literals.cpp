#include "syntax/literals.h"

#include <algorithm>
#include <string>

#include "base/numbers.h"
#include "syntax/characters.h"

namespace tusk::syntax {
namespace {

constexpr int kNotADigit = 16;

int digit_value(char c) {
    if (ascii::is_digit(c)) return c - '0';
    const char lower = ascii::to_lower(c);
    return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : kNotADigit;
}

/// Removes the base's prefix from `text`.
int take_base(std::string_view& text) {
    if (text.size() < 2 || text[0] != '0') return 10;
    const char letter = ascii::to_lower(text[1]);
    if (letter != 'x' && letter != 'b' && letter != 'o') return text.find_first_of(".eE") == text.npos ? 8 : 10;
    text.remove_prefix(2);
    if (letter == 'x') return 16;
    return letter == 'b' ? 2 : 8;
}

/// Removes up to `limit` digits from `text`; the value saturates well above any code point.
uint32_t take_digits(std::string_view& text, int base, size_t limit) {
    constexpr uint32_t kSaturated = 1U << 24;
    uint32_t value = 0;
    for (; limit > 0 && !text.empty() && digit_value(text[0]) < base; --limit) {
        value = std::min(value * base + digit_value(text[0]), kSaturated);
        text.remove_prefix(1);
    }
    return value;
}

char* append_utf8(char* out, uint32_t code_point) {
    if (code_point < 0x80) {
        *out++ = static_cast<char>(code_point);
        return out;
    }
    int trailing = 1 + (code_point >= 0x800) + (code_point >= 0x10000);
    *out++ = static_cast<char>(0xFF80 >> trailing | code_point >> (6 * trailing));
    while (trailing-- > 0) *out++ = static_cast<char>(0x80 | (code_point >> (6 * trailing) & 0x3F));
    return out;
}

/// Removes `{hex digits}` from `text`.
uint32_t take_code_point(std::string_view& text, uint32_t line) {
    constexpr uint32_t kLargestCodePoint = 0x10FFFF;
    text.remove_prefix(1);
    const size_t size_before = text.size();
    const uint32_t code_point = take_digits(text, 16, text.size());
    if (text.size() == size_before || !text.starts_with('}')) {
        throw Diagnostic{Severity::ParseError, "Invalid UTF-8 codepoint escape sequence", line};
    }
    if (code_point > kLargestCodePoint) {
        throw Diagnostic{Severity::ParseError, "Invalid UTF-8 codepoint escape sequence: Codepoint too large", line};
    }
    text.remove_prefix(1);
    return code_point;
}

/// What a backslash and `c` stand for, or NUL.
char simple_escape(char c, char quote) {
    switch (c) {
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        case 'f': return '\f';
        case 'v': return '\v';
        case 'e': return '\x1b';
        case '\\':
        case '$': return c;
        default: return c == quote ? c : '\0';
    }
}

}  // namespace

std::optional<int64_t> integer_literal(std::string_view text) {
    const int base = take_base(text);
    int64_t value = 0;
    for (const char c : text) {
        if (c == '_') continue;
        const int digit = digit_value(c);
        if (digit >= base) break;
        if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value)) return {};
    }
    return value;
}

double float_literal(std::string_view text) {
    const int base = take_base(text);
    std::string digits(text);
    std::erase(digits, '_');
    if (base == 10) return parse_double_prefix(digits);
    double value = 0;
    for (const char c : digits) value = value * base + digit_value(c);
    return value;
}

bool is_invalid_octal(std::string_view text) { return take_base(text) == 8 && text.find_first_of("89") != text.npos; }

std::string_view StringDecoder::single_quoted(std::string_view text) {
    if (text.find('\\') == text.npos) return text;
    char* const result = static_cast<char*>(arena_.allocate(text.size()));
    char* out = result;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\' && i + 1 < text.size() && (text[i + 1] == '\\' || text[i + 1] == '\'')) ++i;
        *out++ = text[i];
    }
    return {result, out};
}

std::string_view StringDecoder::escaped(std::string_view text, char quote, uint32_t line) {
    if (text.find('\\') == text.npos) return text;
    // No escape is longer decoded than written.
    char* const result = static_cast<char*>(arena_.allocate(text.size()));
    char* out = result;
    for (size_t slash = 0; (slash = text.find('\\')) != text.npos && slash + 1 < text.size();) {
        line += count_newlines(text.substr(0, slash));
        out = std::copy_n(text.data(), slash, out);
        text.remove_prefix(slash + 1);
        if (const char simple = simple_escape(text[0], quote)) {
            *out++ = simple;
            text.remove_prefix(1);
        } else if (text.starts_with("u{")) {
            text.remove_prefix(1);
            out = append_utf8(out, take_code_point(text, line));
        } else if (ascii::to_lower(text[0]) == 'x' && text.size() > 1 && digit_value(text[1]) != kNotADigit) {
            text.remove_prefix(1);
            *out++ = static_cast<char>(take_digits(text, 16, 2));
        } else if (digit_value(text[0]) < 8) {
            const std::string_view digits = text.substr(0, 3);
            const uint32_t value = take_digits(text, 8, 3);
            if (value > UINT8_MAX) {
                warnings_.push_back(
                    {Severity::CompileWarning,
                     "Octal escape sequence overflow \\" + std::string(digits) + " is greater than \\377", line});
            }
            *out++ = static_cast<char>(value);
        } else {
            *out++ = '\\';
        }
    }
    return {result, std::copy(text.begin(), text.end(), out)};
}

std::string_view StringDecoder::unindented(std::string_view text, std::string_view indentation, bool is_first,
                                           bool is_last, uint32_t line) {
    if (indentation.empty()) return text;
    char* const result = static_cast<char*>(arena_.allocate(text.size()));
    char* out = result;
    for (bool at_line_start = is_first;; at_line_start = true, ++line) {
        for (size_t removed = 0; at_line_start && removed < indentation.size(); ++removed) {
            if (text.empty() ? is_last : is_newline(text[0])) break;
            if (text.empty() || !is_blank(text[0])) fail_shallow_indentation(indentation.size(), line);
            if (text[0] != indentation[0]) fail_mixed_indentation(line);
            text.remove_prefix(1);
        }
        const size_t newline = text.find_first_of("\r\n");
        if (newline == text.npos) return {result, std::copy(text.begin(), text.end(), out)};
        const size_t length = newline + newline_length(text.substr(newline));
        out = std::copy_n(text.data(), length, out);
        text.remove_prefix(length);
    }
}

void fail_mixed_indentation(uint32_t line) {
    throw Diagnostic{Severity::ParseError, "Invalid indentation - tabs and spaces cannot be mixed", line};
}

void fail_shallow_indentation(size_t expected, uint32_t line) {
    throw Diagnostic{
        Severity::ParseError,
        "Invalid body indentation level (expecting an indentation level of at least " + std::to_string(expected) + ")",
        line};
}

}  // namespace tusk::syntax
