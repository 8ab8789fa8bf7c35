// The classes of bytes that PHP source distinguishes.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/ascii.h"

namespace tusk::syntax {

constexpr bool is_label_start(char c) { return ascii::is_alpha(c) || c == '_' || static_cast<uint8_t>(c) >= 0x80; }
constexpr bool is_label_part(char c) { return is_label_start(c) || ascii::is_digit(c); }
constexpr bool is_newline(char c) { return c == '\n' || c == '\r'; }
constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }

/// The length of the LF, CR or CRLF that starts `text`, or 0.
constexpr size_t newline_length(std::string_view text) {
    if (text.starts_with("\r\n")) return 2;
    return !text.empty() && is_newline(text[0]) ? 1 : 0;
}

constexpr uint32_t count_newlines(std::string_view text) {
    uint32_t count = 0;
    for (size_t i = 0; i < text.size(); ++i) {
        count += text[i] == '\n' || (text[i] == '\r' && (i + 1 == text.size() || text[i + 1] != '\n'));
    }
    return count;
}

}  // namespace tusk::syntax
