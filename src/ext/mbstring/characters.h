#pragma once

#include <array>
#include <memory>

#include "runtime/extension_state.h"

namespace tusk::ext {

/// The low bits of MB_CASE_*.
enum class Case : uint8_t { Upper, Lower, Title, Fold };

/// What mbstring needs to know of a character.
struct CharacterFacts {
    char32_t in_case(Case target) const { return simple_mappings[static_cast<size_t>(target)]; }

    std::array<char32_t, 4> simple_mappings;
    /// Whether a full mapping may be longer than one character.
    bool may_expand;
    bool is_cased;
    bool is_case_ignorable;
    uint8_t width;
};

/// Keeps libunistring's answers, for the pages of characters that have been asked about.
class CharacterTable : public LastingState {
public:
    /// `code` must be in Unicode's range.
    const CharacterFacts& operator[](char32_t code) {
        const Page* page = pages_[code / kPageSize].get();
        return (page ? *page : load_page(code / kPageSize))[code % kPageSize];
    }

private:
    static constexpr char32_t kPageSize = 128;
    using Page = std::array<CharacterFacts, kPageSize>;

    const Page& load_page(char32_t index);

    std::array<std::unique_ptr<Page>, 0x110000 / kPageSize> pages_;
};

}  // namespace tusk::ext
