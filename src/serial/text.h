// Bytes shown as text: in messages, trees and JSON.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tusk::serial {

bool is_utf8(std::string_view bytes);

/// Makes bytes safe for a terminal: controls and invalid UTF-8 become escapes such as `\n` and `\x00`.
std::string printable(std::string_view bytes);
/// Printable and between `quote` characters, with those and backslashes escaped.
std::string quoted(std::string_view bytes, char quote);

/// The value of a hexadecimal digit, or -1.
constexpr int hex_value(char c) {
    if (c >= '0' && c <= '9') return c - '0';
    const int letter = c | 0x20;
    return letter >= 'a' && letter <= 'f' ? letter - 'a' + 10 : -1;
}

std::string to_hex(std::string_view bytes);
/// Gives false unless `digits` is pairs of hexadecimal digits.
bool from_hex(std::string_view digits, std::string& bytes);

}  // namespace tusk::serial
