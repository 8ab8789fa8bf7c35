// UTF-8 one character at a time, with the measure of a malformed sequence that each PHP function needs.
#pragma once

#include "ext/standard/bytes.h"

namespace tusk::ext::utf8 {

inline constexpr char32_t kInvalid = 0xffffffff;
inline constexpr char32_t kLastCodePoint = 0x10ffff;
inline constexpr std::string_view kReplacement = "\xef\xbf\xbd";

constexpr bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }
constexpr bool is_surrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }
/// How long a character that starts with `lead` is; 1 if none does.
constexpr size_t announced_size(char lead) {
    const auto byte = static_cast<uint8_t>(lead);
    if (byte < 0xc2 || byte > 0xf4) return 1;
    return 2 + (byte >= 0xe0) + (byte >= 0xf0);
}

struct Character {
    char32_t code;
    size_t size;
};

/// A malformed sequence gives kInvalid and the size of its longest well-formed start, at least 1.
inline Character decode(std::string_view text, size_t position) {
    const auto lead = static_cast<uint8_t>(text[position]);
    if (lead < 0x80) return {lead, 1};
    const size_t size = announced_size(text[position]);
    if (size == 1) return {kInvalid, 1};
    // The second byte's range rules out overlong forms, surrogates and too large numbers.
    uint8_t lowest = lead == 0xe0 ? 0xa0 : (lead == 0xf0 ? 0x90 : 0x80);
    uint8_t highest = lead == 0xed ? 0x9f : (lead == 0xf4 ? 0x8f : 0xbf);
    char32_t code = lead & (0x7f >> size);
    for (size_t i = 1; i < size; ++i, lowest = 0x80, highest = 0xbf) {
        const uint8_t byte = position + i < text.size() ? text[position + i] : 0;
        if (byte < lowest || byte > highest) return {kInvalid, i};
        code = code << 6 | (byte & 0x3f);
    }
    return {code, size};
}

/// The same, but a malformed sequence runs to its announced size or the next byte that could start a character.
inline Character decode_greedily(std::string_view text, size_t position) {
    Character character = decode(text, position);
    if (character.code != kInvalid) return character;
    const size_t limit = std::min(announced_size(text[position]), text.size() - position);
    const auto could_start = [](char byte) { return (byte & 0x80) == 0 || announced_size(byte) > 1; };
    while (character.size < limit && !could_start(text[position + character.size])) ++character.size;
    return character;
}

inline constexpr size_t kLongestCharacter = 4;

/// Returns the end of what it wrote.
inline char* encode(char* out, char32_t code) {
    const auto put = [&](char32_t byte) { *out++ = static_cast<char>(byte); };
    if (code < 0x80) {
        put(code);
        return out;
    }
    if (code < 0x800) {
        put(0xc0 | code >> 6);
    } else {
        if (code >= 0x10000) put(0xf0 | code >> 18);
        put(code >= 0x10000 ? 0x80 | (code >> 12 & 0x3f) : 0xe0 | code >> 12);
        put(0x80 | (code >> 6 & 0x3f));
    }
    put(0x80 | (code & 0x3f));
    return out;
}

inline void append(StringBuilder& out, char32_t code) {
    char* bytes = out.reserve(kLongestCharacter);
    out.commit(encode(bytes, code) - bytes);
}

/// `decode` for text that is known to be well formed.
inline Character decode_valid(const char* bytes) {
    const auto lead = static_cast<uint8_t>(bytes[0]);
    const auto bits = [&](size_t i) -> char32_t { return bytes[i] & 0x3f; };
    if (lead < 0x80) return {lead, 1};
    if (lead < 0xe0) return {(lead & 0x1f) << 6 | bits(1), 2};
    if (lead < 0xf0) return {(lead & 0x0f) << 12 | bits(1) << 6 | bits(2), 3};
    return {(lead & 0x07) << 18 | bits(1) << 12 | bits(2) << 6 | bits(3), 4};
}

bool is_valid(std::string_view text);

/// Remembers a good answer in the string.
inline bool is_valid(const String& text) {
    if (text.is_known_utf8()) return true;
    if (!is_valid(text.view())) return false;
    text.mark_utf8();
    return true;
}

}  // namespace tusk::ext::utf8
