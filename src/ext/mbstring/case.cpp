#include "ext/mbstring/case.h"

#include <unicase.h>
#include <unictype.h>

#include "ext/mbstring/case.stub.h"
#include "ext/mbstring/settings.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// The low bits of MB_CASE_*.
enum class Case : uint8_t { Upper, Lower, Title, Fold };

constexpr char32_t kCapitalSigma = 0x3a3;
constexpr char32_t kFinalSigma = 0x3c2;

char32_t map_simply(char32_t code, Case target) {
    switch (target) {
        case Case::Upper: return uc_toupper(code);
        case Case::Lower: return uc_tolower(code);
        case Case::Title: return uc_totitle(code);
        case Case::Fold: break;
    }
    if (code == 0x130 || code == 0x131) return code;  // Turkish dotted and dotless i
    const char32_t upper = uc_toupper(code);
    const bool is_cherokee = upper >= 0x13a0 && upper <= 0x13f5;
    return is_cherokee ? upper : uc_tolower(upper);
}

/// Covers every character whose full mapping may be longer than one character.
bool may_expand(char32_t code) {
    return code == 0xdf || code == 0x130 || code == 0x149 || code == 0x1f0 || code == 0x390 || code == 0x3b0 ||
           code == 0x587 || (code >= 0x1e96 && code <= 0x1e9e) || (code >= 0x1f50 && code <= 0x1ffc) ||
           (code >= 0xfb00 && code <= 0xfb17);
}

void append_fully_mapped(StringBuilder& out, uint32_t code, Case target) {
    static constexpr decltype(&u32_toupper) kMappings[] = {u32_toupper, u32_tolower, u32_totitle, u32_casefold};
    uint32_t mapped[8];
    size_t size = std::size(mapped);
    kMappings[static_cast<size_t>(target)](&code, 1, nullptr, nullptr, mapped, &size);
    for (size_t i = 0; i < size; ++i) utf8::append(out, mapped[i]);
}

bool starts_with_cased(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        const auto [code, size] = utf8::decode(text, at);
        if (!uc_is_property_case_ignorable(code)) return uc_is_property_cased(code);
        at += size;
    }
    return false;
}

/// Turkish pairs each dotted and each dotless i with its like. 0 for other letters.
char32_t map_turkish(char32_t code, Case target) {
    const bool is_upper = target == Case::Upper || target == Case::Title;
    if (code == 'i' || code == U'İ') return is_upper ? U'İ' : 'i';
    if (code == 'I' || code == U'ı') return is_upper ? 'I' : U'ı';
    return 0;
}

Str map_case(const String& text, Case target, bool is_simple, bool is_turkish = false) {
    if (target != Case::Title && !is_turkish && skip_ascii(text) == text.size()) {
        return target == Case::Upper ? ascii_uppercase(text) : ascii_lowercase(text);
    }
    StringBuilder out;
    out.reserve(text.size());
    const bool needs_context =
        target == Case::Title || (target == Case::Lower && find_bytes(text, "\u03a3") != kNotFound);
    // PHP looks back only so far for the letter before a final sigma.
    constexpr size_t kLongestLookBack = 63;
    size_t ignored = 0;
    bool in_word = false;
    for (size_t at = 0; at < text.size();) {
        const auto [code, size] = utf8::decode(text, at);
        at += size;
        const Case wanted = target == Case::Title && in_word ? Case::Lower : target;
        if (is_turkish && map_turkish(code, wanted)) {
            utf8::append(out, map_turkish(code, wanted));
        } else if (code < 0x80) {
            const auto c = static_cast<char>(code);
            out.append(wanted == Case::Upper || wanted == Case::Title ? ascii::to_upper(c) : ascii::to_lower(c));
        } else if (code == utf8::kInvalid) {
            out.append(kMalformed);
            continue;
        } else if (!is_simple && may_expand(code)) {
            append_fully_mapped(out, code, wanted);
        } else {
            const bool is_final_sigma = code == kCapitalSigma && !is_simple && in_word && ignored <= kLongestLookBack &&
                                        !starts_with_cased(text.view().substr(at));
            utf8::append(out, is_final_sigma ? kFinalSigma : map_simply(code, wanted));
        }
        if (!needs_context) continue;
        ignored = uc_is_property_case_ignorable(code) ? ignored + 1 : 0;
        if (ignored == 0) in_word = uc_is_property_cased(code);
    }
    return out.finish();
}

Str convert_case(const String& string, const Encoding& encoding, Case target, bool is_simple = false) {
    return encoding.encode(*map_case(*encoding.decode(string), target, is_simple, encoding.name == "ISO-8859-9"));
}

Str convert_first(const String& string, const Encoding& encoding, Case target) {
    const Str text = encoding.decode(string);
    const std::string_view first = text->view().substr(0, skip_characters(*text, 1));
    const Str mapped = map_case(*String::make(first), target, false);
    if (*mapped == first) return string;
    return encoding.encode(*String::concat(*mapped, text->view().substr(first.size())));
}

}  // namespace

Str fold_case_simply(const String& marked) { return map_case(marked, Case::Fold, true); }

static Str php_mb_convert_case(String& string, int64_t mode, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    if (mode < 0 || mode > 7) throw_argument_value_error(2, "must be one of the MB_CASE_* constants");
    return convert_case(string, encoding, static_cast<Case>(mode % 4), mode >= 4);
}

static Str php_mb_strtoupper(String& string, String* encoding) {
    return convert_case(string, encoding_argument(encoding, 2), Case::Upper);
}
static Str php_mb_strtolower(String& string, String* encoding) {
    return convert_case(string, encoding_argument(encoding, 2), Case::Lower);
}
static Str php_mb_ucfirst(String& string, String* encoding) {
    return convert_first(string, encoding_argument(encoding, 2), Case::Title);
}
static Str php_mb_lcfirst(String& string, String* encoding) {
    return convert_first(string, encoding_argument(encoding, 2), Case::Lower);
}

}  // namespace tusk::ext
