#include "ext/standard/encodings.h"

#include "ext/standard/bytes.h"
#include "ext/standard/encodings.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {

static constexpr std::string_view kBase64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static constexpr std::string_view kUuencodeDigits =
    R"(`!"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\]^_)";

static constexpr auto kBase64Values = [] {
    std::array<int8_t, 256> values{};
    values.fill(-1);
    for (size_t i = 0; i < kBase64Digits.size(); ++i) values[kBase64Digits[i]] = static_cast<int8_t>(i);
    return values;
}();

/// Writes four digits for each three bytes, filling the last group with zero bits.
static char* encode_groups(char* out, std::string_view bytes, std::string_view digits) {
    const auto write = [&](uint32_t bits) {
        for (const int shift : {18, 12, 6, 0}) *out++ = digits[(bits >> shift) & 63];
    };
    const uint8_t* in = unsigned_bytes(bytes);
    size_t left = bytes.size();
    for (; left >= 3; left -= 3, in += 3) write(in[0] << 16 | in[1] << 8 | in[2]);
    if (left > 0) write(in[0] << 16 | (left == 2 ? in[1] << 8 : 0));
    return out;
}

static void append_group(StringBuilder& out, uint32_t bits, size_t count) {
    char* bytes = out.reserve(3);
    for (int i = 0; i < 3; ++i) bytes[i] = static_cast<char>(bits >> (16 - 8 * i));
    out.commit(count);
}

Str base64_encode(std::string_view bytes) {
    static constexpr auto kDigitPairs = [] {
        std::array<std::array<char, 2>, 4096> pairs{};
        for (size_t bits = 0; bits < pairs.size(); ++bits)
            pairs[bits] = {kBase64Digits[bits >> 6], kBase64Digits[bits & 63]};
        return pairs;
    }();
    Str text = String::allocate((bytes.size() + 2) / 3 * 4);
    char* out = text->data();
    for (; bytes.size() >= sizeof(uint64_t); bytes.remove_prefix(6), out += 8) {
        uint64_t bits = 0;
        std::memcpy(&bits, bytes.data(), sizeof bits);
        bits = __builtin_bswap64(bits);
        for (size_t i = 0; i < 4; ++i) std::memcpy(out + 2 * i, kDigitPairs[(bits >> (52 - 12 * i)) & 4095].data(), 2);
    }
    const size_t padding = (3 - bytes.size() % 3) % 3;
    std::memset(encode_groups(out, bytes, kBase64Digits) - padding, '=', padding);
    return text;
}

Str base64_decode(std::string_view text, bool strict) {
    StringBuilder out;
    out.reserve(text.size() / 4 * 3 + 4);
    const auto value_at = [&](size_t at) -> int32_t { return kBase64Values[static_cast<uint8_t>(text[at])]; };
    uint32_t bits = 0;
    size_t digits = 0;
    size_t padding = 0;
    for (size_t at = 0; at < text.size(); ++at) {
        if (digits == 0 && padding == 0) {
            char* const first = out.reserve(0);
            char* next = first;
            for (; at + 4 < text.size(); at += 4, next += 3) {
                const int32_t group =
                    value_at(at) << 18 | value_at(at + 1) << 12 | value_at(at + 2) << 6 | value_at(at + 3);
                if (group < 0) break;
                const uint32_t bytes = __builtin_bswap32(static_cast<uint32_t>(group) << 8);
                std::memcpy(next, &bytes, sizeof bytes);
            }
            out.commit(next - first);
        }
        if (text[at] == '=') {
            ++padding;
        } else if (value_at(at) < 0) {
            if (strict && std::string_view(" \t\r\n").find(text[at]) == kNotFound) return nullptr;
        } else {
            if (strict && padding > 0) return nullptr;
            bits = bits << 6 | value_at(at);
            digits = (digits + 1) % 4;
            if (digits == 0) append_group(out, bits, 3);
        }
    }
    if (strict && (digits == 1 || padding > 2 || (padding > 0 && digits + padding != 4))) return nullptr;
    if (digits > 1) append_group(out, bits << (6 * (4 - digits)), digits - 1);
    return out.finish();
}

static Str php_base64_encode(String& string) { return base64_encode(string); }

static Value php_base64_decode(String& string, bool strict) {
    if (Str bytes = base64_decode(string, strict)) return bytes;
    return false;
}

static Str php_bin2hex(String& string) { return to_hex(string); }

static Value php_hex2bin(String& string) {
    if (string.size() % 2 != 0) {
        function_warning("Hexadecimal input string must have an even length");
        return false;
    }
    if (Str bytes = from_hex(string)) return bytes;
    function_warning("Input string must be hexadecimal string");
    return false;
}

Str decode_quoted_word(const String& text) {
    return rewrite_bytes(
        text, [](auto c) { return (c == '=') | (c == '_'); },
        [&](StringBuilder& out, size_t at) {
            const std::optional<char> byte = text[at] == '=' ? hex_pair_at(text, at + 1) : std::nullopt;
            out.append(byte.value_or(text[at] == '_' ? ' ' : '='));
            return at + (byte ? 3 : 1);
        });
}

static Str php_quoted_printable_encode(String& string) {
    constexpr size_t kLongestLine = 75;
    StringBuilder out;
    size_t column = 0;
    for (size_t at = 0; at < string.size(); ++at) {
        const auto byte = static_cast<uint8_t>(string[at]);
        if (byte == '\r' && string[at + 1] == '\n') {
            out.append("\r\n");
            ++at;
            column = 0;
            continue;
        }
        const bool escaped = byte < ' ' || byte > '~' || byte == '=' || (byte == ' ' && string[at + 1] == '\r');
        const size_t size = escaped ? 3 : 1;
        // Room is kept for the rest of what may be a UTF-8 character.
        const size_t following = byte < 0x80 ? 0 : 3 + 3 * (byte > 0xdf) + 3 * (byte > 0xef);
        column += size;
        if (byte <= 0xf4 && column + following > kLongestLine) {
            out.append("=\r\n");
            column = size;
        }
        escaped ? append_hex_escape(out, '=', string[at]) : out.append(string[at]);
    }
    return out.finish();
}

static Str php_quoted_printable_decode(String& string) {
    const Str text = share_or_copy(string, string.c_str());
    return rewrite_bytes(
        *text, [](auto c) { return c == '='; },
        [&](StringBuilder& out, size_t at) {
            if (const std::optional<char> byte = hex_pair_at(*text, at + 1)) {
                out.append(*byte);
                return at + 3;
            }
            const size_t end = text->view().find_first_not_of(" \t", at + 1);
            if (end == kNotFound) return text->size();
            if (text->view().substr(end).starts_with("\r\n")) return end + 2;
            if ((*text)[end] == '\r' || (*text)[end] == '\n') return end + 1;
            out.append('=');
            return at + 1;
        });
}

static constexpr size_t kUuencodeLine = 45;

Str uuencode(std::string_view bytes) {
    StringBuilder out;
    for (size_t at = 0; at < bytes.size(); at += kUuencodeLine) {
        const std::string_view line = bytes.substr(at, kUuencodeLine);
        out.append(kUuencodeDigits[line.size()]);
        char* start = out.reserve(kUuencodeLine / 3 * 4);
        out.commit(encode_groups(start, line, kUuencodeDigits) - start);
        out.append('\n');
    }
    out.append("`\n");
    return out.finish();
}

static Str php_convert_uuencode(String& string) { return uuencode(string); }

static Value php_convert_uudecode(String& string) {
    const auto value_at = [&](size_t at) -> uint32_t { return (string[at] - ' ') & 63; };
    StringBuilder out;
    bool is_valid = !string.is_empty();
    for (size_t at = 0; is_valid && at < string.size(); ++at) {
        const size_t size = value_at(at++);
        is_valid = at + (size + 2) / 3 * 4 <= string.size();
        for (size_t done = 0; is_valid && done < size; done += 3, at += 4) {
            const uint32_t bits =
                value_at(at) << 18 | value_at(at + 1) << 12 | value_at(at + 2) << 6 | value_at(at + 3);
            append_group(out, bits, std::min<size_t>(size - done, 3));
        }
        if (size < kUuencodeLine) break;
    }
    if (is_valid) return out.finish();
    function_warning("Argument #1 ($data) is not a valid uuencoded string");
    return false;
}

}  // namespace tusk::ext
