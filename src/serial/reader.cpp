#include "tusk/serial/reader.h"

#include <charconv>
#include <limits>

#include "base/numbers.h"
#include "serial/text.h"

namespace tusk::serial {

double Token::float_value() const {
    using Limits = std::numeric_limits<double>;
    if (text.ends_with('N')) return Limits::quiet_NaN();
    if (text.ends_with('F')) return text[0] == '-' ? -Limits::infinity() : Limits::infinity();
    return parse_double_prefix(text);
}

std::string Token::string_value() const {
    if (kind != TokenKind::EscapedString) return std::string(text);
    std::string bytes;
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\\') {
            bytes += static_cast<char>(hex_value(text[i + 1]) * 16 + hex_value(text[i + 2]));
            i += 2;
        } else {
            bytes += text[i];
        }
    }
    return bytes;
}

uint64_t Reader::saturated_value(const char* first, const char* last) {
    uint64_t value = UINT64_MAX;
    std::from_chars(first, last, value);
    return value;
}

bool Reader::read_escaped_string(Token& token) {
    uint64_t length = 0;
    const char* const text = open_quote(length);
    if (text == nullptr) return false;
    const char* p = text;
    for (; length != 0; --length) {
        if (p == end_) return bad_token();
        if (*p++ != '\\') continue;
        if (end_ - p < 2 || hex_value(p[0]) < 0 || hex_value(p[1]) < 0) return bad_token();
        p += 2;
    }
    token.kind = TokenKind::EscapedString;
    token.text = {text, static_cast<size_t>(p - text)};
    return close_quote(p, ';');
}

bool Reader::read_unusual_key(Token& token) {
    // PHP refuses an object before reading it, and any other value after.
    if (at(next_, 'O', ':') || at(next_, 'C', ':') || at(next_, 'E', ':')) return fail(Fault::BadKey, next_);
    if (!read_head(token)) return false;
    if (token.kind == TokenKind::EscapedString) return true;
    return fail(Fault::BadKey, next_);
}

}  // namespace tusk::serial
