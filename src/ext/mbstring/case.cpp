#include "ext/mbstring/case.h"

#include <unicase.h>
#include <unictype.h>

#include "ext/mbstring/case.stub.h"
#include "ext/mbstring/characters.h"
#include "ext/mbstring/settings.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr char32_t kCapitalSigma = 0x3a3;
constexpr char32_t kFinalSigma = 0x3c2;

void append_fully_mapped(StringBuilder& out, uint32_t code, Case target) {
    static constexpr std::string_view kSharpS[] = {"SS", "ß", "Ss", "ss"};
    if (code == U'ß') return out.append(kSharpS[static_cast<size_t>(target)]);  // the only common one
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

/// Appends characters for as long as each maps to one other, whatever is around it. Returns where it stopped.
size_t map_plain_run(std::string_view text, size_t at, Case target, bool is_simple, StringBuilder& out) {
    // No character's UTF-8 grows by more than half.
    constexpr size_t kLongestRun = 4096;
    const size_t end = std::min(text.size(), at + kLongestRun);
    char* const first = out.reserve((end - at) * 3 / 2 + sizeof(ByteBlock));
    char* next = first;
    auto& table = state<CharacterTable>();
    while (at < end && text[at] != kMalformed) {
        const auto [code, size] = utf8::decode_valid(text.data() + at);
        const CharacterFacts& facts = table[code];
        if (facts.may_expand && !is_simple) break;
        next = utf8::encode(next, facts.in_case(target));
        at += size;
    }
    out.commit(next - first);
    return at;
}

Str map_case(const String& text, Case target, bool is_simple, bool is_turkish = false) {
    if (target != Case::Title && !is_turkish && skip_ascii(text) == text.size()) {
        return target == Case::Upper ? ascii_uppercase(text) : ascii_lowercase(text);
    }
    StringBuilder out;
    const bool needs_context =
        target == Case::Title || (target == Case::Lower && find_bytes(text, "\u03a3") != kNotFound);
    // PHP looks back only so far for the letter before a final sigma.
    constexpr size_t kLongestLookBack = 63;
    size_t ignored = 0;
    bool in_word = false;
    auto& table = state<CharacterTable>();
    for (size_t at = 0; at < text.size();) {
        if (!needs_context && !is_turkish) at = map_plain_run(text, at, target, is_simple, out);
        if (at == text.size()) break;
        if (text[at] == kMalformed) {
            out.append(text[at++]);
            continue;
        }
        const auto [code, size] = utf8::decode_valid(text.data() + at);
        at += size;
        const CharacterFacts& facts = table[code];
        const Case wanted = target == Case::Title && in_word ? Case::Lower : target;
        if (is_turkish && map_turkish(code, wanted)) {
            utf8::append(out, map_turkish(code, wanted));
        } else if (!is_simple && facts.may_expand) {
            append_fully_mapped(out, code, wanted);
        } else {
            const bool is_final_sigma = code == kCapitalSigma && !is_simple && in_word && ignored <= kLongestLookBack &&
                                        !starts_with_cased(text.view().substr(at));
            utf8::append(out, is_final_sigma ? kFinalSigma : facts.in_case(wanted));
        }
        if (!needs_context) continue;
        ignored = facts.is_case_ignorable ? ignored + 1 : 0;
        if (ignored == 0) in_word = facts.is_cased;
    }
    Str result = out.finish();
    if (text.is_known_utf8()) result->mark_utf8();
    return result;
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
