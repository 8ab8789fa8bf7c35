#include "ext/mbstring/utf7.h"

#include "ext/mbstring/wide.h"
#include "ext/standard/encodings.h"

namespace tusk::ext {
namespace {

bool is_printable(char c) { return c >= ' ' && c <= '~'; }

/// Appends a run of Base64 that holds UTF-16. False if it has bits to spare that are not the last digit's zeros.
bool append_run(StringBuilder& out, std::string_view run, bool is_imap) {
    const Str digits = replace_byte(run, ',', '/');
    const Str bytes = base64_decode(*digits, false);
    const std::string_view units = bytes->view().substr(0, bytes->size() / 2 * 2);
    const Str text = decode_wide(*Encoding::find("UTF-16BE"), units);
    // IMAP forbids escaping what needs no escape.
    for (const char c : text->view()) out.append(is_imap && is_printable(c) && c != '&' ? kMalformed : c);
    const Str again = base64_encode(units);
    return again->view().substr(0, again->view().find('=')) == digits->view();
}

}  // namespace

Str decode_utf7(const Encoding& encoding, std::string_view bytes, bool is_strict) {
    const bool is_imap = encoding.name != "UTF-7";
    const char shift = is_imap ? '&' : '+';
    const auto is_digit = [&](char c) { return ascii::is_alnum(c) || c == '+' || c == (is_imap ? ',' : '/'); };
    const auto is_direct = [&](char c) {
        if (is_imap) return is_printable(c);
        return is_printable(c) ? c != '\\' && c != '~' : c == '\t' || c == '\r' || c == '\n' || c == '\0';
    };
    StringBuilder out;
    for (size_t at = 0; at < bytes.size();) {
        if (const char c = bytes[at++]; c != shift) {
            out.append(is_direct(c) ? c : kMalformed);
            continue;
        }
        const size_t start = at;
        while (at < bytes.size() && is_digit(bytes[at])) ++at;
        const bool is_closed = bytes.substr(at).starts_with('-');
        const bool is_whole = append_run(out, bytes.substr(start, at - start), is_imap);
        if (at == start && is_closed) out.append(shift);
        const bool must_close = is_imap || (is_strict && at == start && at < bytes.size());
        if (!is_whole || (must_close && !is_closed)) out.append(kMalformed);
        at += is_closed || is_imap;
    }
    return out.finish();
}

}  // namespace tusk::ext
