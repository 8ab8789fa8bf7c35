// Adding and removing backslashes.
#include "ext/standard/bytes.h"
#include "ext/standard/markup.h"
#include "ext/standard/string_escape.stub.h"

namespace tusk::ext {

/// The letters that stand for the bytes from '\a' on.
static constexpr std::string_view kControlLetters = "abtnvfr";

static Str php_addslashes(String& string) {
    const auto is_special = [](auto c) { return (c == '\'') | (c == '"') | (c == '\\') | (c == 0); };
    return rewrite_bytes(string, is_special, [&](StringBuilder& out, size_t at) {
        out.append('\\');
        out.append(string[at] == '\0' ? '0' : string[at]);
        return at + 1;
    });
}

Str add_slashes(String& text) { return php_addslashes(text); }

static Str php_stripslashes(String& string) {
    return rewrite_bytes(
        string, [](auto c) { return c == '\\'; },
        [&](StringBuilder& out, size_t at) {
            if (++at == string.size()) return at;
            out.append(string[at] == '0' ? '\0' : string[at]);
            return at + 1;
        });
}

static Str escape_members(const String& text, const ByteSet& members) {
    if (members.span(text, false) == text.size()) return text;
    StringBuilder out;
    for (const char c : text.view()) {
        const auto byte = static_cast<uint8_t>(c);
        if (members.has(c)) out.append('\\');
        if (!members.has(c) || (byte >= ' ' && byte <= '~')) {
            out.append(c);
        } else if (byte >= '\a' && byte <= '\r') {
            out.append(kControlLetters[byte - '\a']);
        } else {
            for (const int shift : {6, 3, 0}) out.append(static_cast<char>('0' + ((byte >> shift) & 7)));
        }
    }
    return out.finish();
}

static Str php_addcslashes(String& string, String& characters) {
    return string.is_empty() ? Str(string) : escape_members(string, ByteSet::with_ranges(characters));
}

static Str php_quotemeta(String& string) {
    static constexpr ByteSet kMetacharacters(".\\+*?[^$()]");
    return escape_members(string, kMetacharacters);
}

static Str php_stripcslashes(String& string) {
    return rewrite_bytes(
        string, [](auto c) { return c == '\\'; },
        [&](StringBuilder& out, size_t at) {
            if (++at == string.size()) {
                out.append('\\');
                return at;
            }
            const bool is_hex = string[at] == 'x' && is_hex_digit(string[at + 1]);
            if (!is_hex && digit_value(string[at]) >= 8) {
                const size_t control = kControlLetters.find(string[at]);
                out.append(control == kNotFound ? string[at] : static_cast<char>('\a' + control));
                return at + 1;
            }
            const int base = is_hex ? 16 : 8;
            const size_t limit = at + 3;
            int code = 0;
            for (at += is_hex; at < limit && digit_value(string[at]) < base; ++at)
                code = code * base + digit_value(string[at]);
            out.append(static_cast<char>(code));
            return at;
        });
}

}  // namespace tusk::ext
