#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tusk::ext {

/// A named character reference. A few stand for two characters.
struct HtmlEntity {
    std::string_view name;
    char32_t first;
    char32_t second = 0;
};

struct HtmlEntities {
    static const HtmlEntities& html4();
    static const HtmlEntities& html5();

    const HtmlEntity* find(std::string_view name) const;
    /// The entity to write for `first` followed by `next`, or else for `first` alone; null if there is none.
    const HtmlEntity* find(char32_t first, char32_t next) const;

    std::span<const HtmlEntity> by_name;
    /// Positions in `by_name` of the entities that are written, in the order of their characters.
    std::span<const uint16_t> by_code;
};

}  // namespace tusk::ext
