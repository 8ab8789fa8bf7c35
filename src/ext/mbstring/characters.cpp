#include "ext/mbstring/characters.h"

#include <unicase.h>
#include <unictype.h>
#include <uniwidth.h>

#include <algorithm>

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

bool is_wide(char32_t code) {
    // Wide in Unicode 17, but unknown to libunistring 1.0, or marks to which it gives no width.
    constexpr std::pair<char32_t, char32_t> kAlsoWide[] = {
        {0x2630, 0x2637},   {0x268a, 0x268f},   {0x302a, 0x302d},   {0x3099, 0x309a},   {0x16fe4, 0x16fe4},
        {0x16ff2, 0x16ff6}, {0x187f8, 0x187ff}, {0x18cff, 0x18cff}, {0x18d09, 0x18d1e}, {0x18d80, 0x18df2},
        {0x1b132, 0x1b132}, {0x1b155, 0x1b155}, {0x4dc0, 0x4dff},   {0x1d300, 0x1d356}, {0x1d360, 0x1d376},
        {0x1f6d8, 0x1f6d8}, {0x1f6dc, 0x1f6dc}, {0x1fa75, 0x1fa77}, {0x1fa87, 0x1fa8a}, {0x1fa8e, 0x1fa8f},
        {0x1faad, 0x1faaf}, {0x1fabb, 0x1fabf}, {0x1fac6, 0x1fac6}, {0x1fac8, 0x1fac8}, {0x1facd, 0x1facf},
        {0x1fada, 0x1fadc}, {0x1fadf, 0x1fadf}, {0x1fae8, 0x1faea}, {0x1faef, 0x1faef}, {0x1faf7, 0x1faf8}};
    constexpr char32_t kFirstWide = 0x1100;
    const auto holds_it = [&](const auto& range) { return code >= range.first && code <= range.second; };
    return code >= kFirstWide && (uc_width(code, "UTF-8") == 2 || std::ranges::any_of(kAlsoWide, holds_it));
}

}  // namespace

const CharacterTable::Page& CharacterTable::load_page(char32_t index) {
    Page& page = *(pages_[index] = std::make_unique<Page>());
    char32_t code = index * kPageSize;
    for (CharacterFacts& facts : page) {
        facts = {.simple_mappings = {uc_toupper(code), uc_tolower(code), uc_totitle(code), fold(code)},
                 .may_expand = may_expand(code),
                 .is_cased = uc_is_property_cased(code),
                 .is_case_ignorable = uc_is_property_case_ignorable(code),
                 .width = static_cast<uint8_t>(is_wide(code) ? 2 : 1)};
        ++code;
    }
    return page;
}

}  // namespace tusk::ext
