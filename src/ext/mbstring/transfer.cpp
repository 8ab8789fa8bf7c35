#include "ext/mbstring/transfer.h"

#include "ext/standard/encodings.h"

namespace tusk::ext {
namespace {

using Codec = Encoding::Codec;

Str to_base64_lines(std::string_view bytes) {
    constexpr size_t kBytesPerLine = 57;
    StringBuilder lines;
    for (size_t at = 0; at < bytes.size(); at += kBytesPerLine) {
        if (at > 0) lines.append("\r\n");
        lines.append(*base64_encode(bytes.substr(at, kBytesPerLine)));
    }
    return lines.finish();
}

Str to_quoted_printable(std::string_view bytes) {
    constexpr size_t kLongestLine = 72;
    StringBuilder out;
    size_t line_start = 0;
    for (const char byte : bytes) {
        if (byte == '\r') continue;
        if (byte == '\n' || byte == '\0') {
            byte == '\n' ? out.append("\r\n") : out.append(byte);
            line_start = out.size();
            continue;
        }
        if (out.size() - line_start >= kLongestLine) {
            out.append("=\r\n");
            line_start = out.size();
        }
        (byte & 0x80) || byte == '=' ? append_hex_escape(out, '=', byte) : out.append(byte);
    }
    return out.finish();
}

Str from_quoted_printable(const String& text) {
    return rewrite_bytes(
        text, [](auto c) { return c == '='; },
        [&](StringBuilder& out, size_t at) {
            if (text[at + 1] == '\n' || text[at + 1] == '\r')
                return at + 2 + (text[at + 1] == '\r' && text[at + 2] == '\n');
            const std::optional<char> byte = hex_pair_at(text, at + 1);
            out.append(byte.value_or('='));
            return at + (byte ? 3 : 1);
        });
}

Str to_uuencoded(std::string_view bytes) {
    if (bytes.empty()) return String::empty();
    constexpr std::string_view kLastLine = "`\n";
    const Str lines = uuencode(bytes);
    return String::concat("begin 0644 filename\n", lines->view().substr(0, lines->size() - kLastLine.size()));
}

Str from_uuencoded(std::string_view text) {
    StringBuilder out;
    const size_t header = text.starts_with("begin ") ? 0 : text.find("\nbegin ");
    for (size_t at = header == kNotFound ? kNotFound : text.find('\n', header + 1);
         at < text.size() - 1 && !text.empty();) {
        const std::string_view line = text.substr(at + 1, text.find('\n', at + 1) - at - 1);
        const auto digit = [&](size_t index) { return index < line.size() ? (line[index] - ' ') & 63 : 0; };
        if (digit(0) == 0 || line.starts_with("end")) break;
        for (size_t i = 0; i < static_cast<size_t>(digit(0)) && i / 3 * 4 + i % 3 + 2 < line.size(); ++i) {
            const size_t first = 1 + i / 3 * 4 + i % 3;
            out.append(static_cast<char>((digit(first) << 6 | digit(first + 1)) >> (4 - i % 3 * 2)));
        }
        at += line.size() + 1;
    }
    return out.finish();
}

}  // namespace

Str escape_bytes(Codec codec, std::string_view bytes) {
    if (codec == Codec::Base64) return to_base64_lines(bytes);
    return codec == Codec::QuotedPrintable ? to_quoted_printable(bytes) : to_uuencoded(bytes);
}

Str unescape_bytes(Codec codec, const String& text) {
    if (codec == Codec::Base64) return base64_decode(text, false);
    return codec == Codec::QuotedPrintable ? from_quoted_printable(text) : from_uuencoded(text);
}

}  // namespace tusk::ext
