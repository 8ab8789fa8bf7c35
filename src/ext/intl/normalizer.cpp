#include <unicode/unorm2.h>

#include "ext/intl/icu.h"
#include "ext/intl/normalizer.stub.h"
#include "ext/standard/utf8.h"

namespace tusk::ext {
namespace {

using namespace intl;

enum Form : uint8_t { kD = 4, kKd = 8, kC = 16, kKc = 32, kKcFolded = 48 };

const UNormalizer2* normalizer_for(int64_t form, UErrorCode& status) {
    switch (form) {
        case kD: return unorm2_getNFDInstance(&status);
        case kKd: return unorm2_getNFKDInstance(&status);
        case kC: return unorm2_getNFCInstance(&status);
        case kKc: return unorm2_getNFKCInstance(&status);
        case kKcFolded: return unorm2_getNFKCCasefoldInstance(&status);
        default: throw_argument_value_error(2, "must be a a valid normalization form");
    }
}

/// Most text is, and then ICU need not even be loaded.
bool is_plainly_normal(const String& text, int64_t form) {
    return (form == kC || form == kD || form == kKc || form == kKd) && skip_ascii(text) == text.size();
}

}  // namespace

static Value Normalizer_normalize(Class&, String& input, int64_t form) {
    Call call;
    if (is_plainly_normal(input, form)) return input;
    const UNormalizer2* normalizer = normalizer_for(form, call.status);
    const Text text = call.utf16(input);
    if (!call.check("Error converting input string to UTF-16")) return false;
    if (unorm2_spanQuickCheckYes(normalizer, text.data(), length_of(text), &call.status) == length_of(text))
        return input;
    return call.text("Error normalizing string", [&](UChar* out, int32_t room) {
        return unorm2_normalize(normalizer, text.data(), length_of(text), out, room, &call.status);
    });
}

static bool Normalizer_isNormalized(Class&, String& input, int64_t form) {
    Call call;
    if (is_plainly_normal(input, form)) return true;
    const UNormalizer2* normalizer = normalizer_for(form, call.status);
    const Text text = call.utf16(input);
    return call.check("Error converting string to UTF-16.") &&
           unorm2_isNormalized(normalizer, text.data(), length_of(text), &call.status);
}

static Value Normalizer_getRawDecomposition(Class&, String& input, int64_t form) {
    Call call;
    const UNormalizer2* normalizer = normalizer_for(form, call.status);
    const utf8::Character character = input.is_empty() ? utf8::Character{0, 1} : utf8::decode(input, 0);
    if (character.size != input.size() || character.code == utf8::kInvalid) {
        call.refuse(character.size != input.size() ? "Input string must be exactly one UTF-8 encoded code point long."
                                                   : "Code point out of range");
        return {};
    }
    UChar parts[32];
    const int32_t size = unorm2_getRawDecomposition(normalizer, static_cast<UChar32>(character.code), parts,
                                                    std::size(parts), &call.status);
    return size < 0 ? Value() : Value(to_utf8({parts, static_cast<size_t>(size)}));
}

}  // namespace tusk::ext
