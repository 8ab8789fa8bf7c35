#include "serial/text.h"

namespace tusk::serial {
namespace {

/// The length of the well-formed UTF-8 character that starts `bytes`, or 0.
size_t character_length(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80) return 1;
    const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length) return 0;
    char32_t code = lead & (0x7FU >> length);
    for (size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    constexpr char32_t kSmallest[] = {0, 0, 0x80, 0x800, 0x10000};
    return code < kSmallest[length] || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) ? 0 : length;
}

bool is_control(std::string_view character) {
    const auto lead = static_cast<unsigned char>(character[0]);
    return lead < 0x20 || lead == 0x7F || (lead == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0);
}

void append_printable(std::string& out, std::string_view bytes, std::string_view also_escaped) {
    while (!bytes.empty()) {
        const size_t length = character_length(bytes);
        if (length != 0 && !is_control(bytes)) {
            if (also_escaped.find(bytes[0]) != std::string_view::npos) out += '\\';
            out += bytes.substr(0, length);
            bytes.remove_prefix(length);
            continue;
        }
        switch (bytes[0]) {
            case '\n': out += "\\n"; break;
            case '\r': out += "\\r"; break;
            case '\t': out += "\\t"; break;
            default: out.append("\\x").append(to_hex(bytes.substr(0, 1)));
        }
        bytes.remove_prefix(1);
    }
}

}  // namespace

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        const size_t length = character_length(bytes);
        if (length == 0) return false;
        bytes.remove_prefix(length);
    }
    return true;
}

std::string printable(std::string_view bytes) {
    std::string out;
    append_printable(out, bytes, {});
    return out;
}

std::string quoted(std::string_view bytes, char quote) {
    std::string out(1, quote);
    append_printable(out, bytes, std::string{quote, '\\'});
    return out += quote;
}

std::string to_hex(std::string_view bytes) {
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    std::string digits;
    for (const unsigned char byte : bytes) {
        digits += kDigits[byte >> 4];
        digits += kDigits[byte & 15];
    }
    return digits;
}

bool from_hex(std::string_view digits, std::string& bytes) {
    bytes.resize(digits.size() / 2);
    for (size_t i = 0; i < bytes.size(); ++i) {
        const int high = hex_value(digits[2 * i]);
        const int low = hex_value(digits[2 * i + 1]);
        if (high < 0 || low < 0) return false;
        bytes[i] = static_cast<char>(high << 4 | low);
    }
    return digits.size() % 2 == 0;
}

}  // namespace tusk::serial
