#include "ext/mbstring/hz.h"

#include "runtime/string_builder.h"

namespace tusk::ext {

Str hz_to_euc_cn(std::string_view bytes) {
    const auto is_graphic = [](char c) { return c > ' ' && c <= '~'; };
    StringBuilder out;
    bool is_chinese = false;
    for (size_t at = 0; at < bytes.size(); ++at) {
        const char byte = bytes[at];
        if (byte != '~' && !is_chinese) {
            out.append(byte & 0x80 ? '\xff' : byte);
            continue;
        }
        const char next = (byte == '~' || is_graphic(byte)) && ++at < bytes.size() ? bytes[at] : '\0';
        if (byte != '~' && is_graphic(next)) {
            out.append(static_cast<char>(byte | 0x80));
            out.append(static_cast<char>(next | 0x80));
        } else if (byte == '~' && next == (is_chinese ? '}' : '{')) {
            is_chinese = !is_chinese;
        } else if (byte != '~' || next != '\n') {
            out.append(next == '~' && !is_chinese ? '~' : '\xff');
        }
    }
    return out.finish();
}

Str euc_cn_to_hz(std::string_view bytes) {
    StringBuilder out;
    bool is_chinese = false;
    for (const char byte : bytes) {
        if (is_chinese != ((byte & 0x80) != 0)) out.append(std::exchange(is_chinese, !is_chinese) ? "~}" : "~{");
        if (byte == '~') out.append('~');
        out.append(static_cast<char>(byte & 0x7f));
    }
    if (is_chinese) out.append("~}");
    return out.finish();
}

}  // namespace tusk::ext
