#include "ext/mbstring/characters.h"

#include <unicase.h>
#include <unictype.h>
#include <uniwidth.h>

namespace tusk::ext {
namespace {

char32_t fold(char32_t code) {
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

}  // namespace

const CharacterTable::Page& CharacterTable::load_page(char32_t index) {
    constexpr char32_t kFirstWide = 0x1100;
    Page& page = *(pages_[index] = std::make_unique<Page>());
    char32_t code = index * kPageSize;
    for (CharacterFacts& facts : page) {
        facts = {.simple_mappings = {uc_toupper(code), uc_tolower(code), uc_totitle(code), fold(code)},
                 .may_expand = may_expand(code),
                 .is_cased = uc_is_property_cased(code),
                 .is_case_ignorable = uc_is_property_case_ignorable(code),
                 .width = static_cast<uint8_t>(code >= kFirstWide && uc_width(code, "UTF-8") == 2 ? 2 : 1)};
        ++code;
    }
    return page;
}

}  // namespace tusk::ext
