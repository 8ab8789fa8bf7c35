// What the targets for forms and cookies both check.
#pragma once

#include <cstdlib>

#include "ext/standard/web/form_fields.h"

namespace tusk::fuzz {

inline void require(bool holds) {
    if (!holds) std::abort();
}

inline std::string percent_encoded(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string encoded;
    for (const uint8_t byte : text) encoded += {'%', kDigits[byte / 16], kDigits[byte % 16]};
    return encoded;
}

/// Fields never grow, a name becomes a plain variable or none, and encoding a value is undone exactly.
inline void check_fields(std::string_view text, ext::web::FieldReader::Syntax syntax, std::string_view separators) {
    size_t size = 0;
    for (ext::web::FieldReader reader(text, syntax, separators); reader.next();) {
        size += reader.name.size() + reader.value.size();
        const auto path = ext::web::VariablePath::of(reader.name);
        if (!path) continue;
        require(!path->variable.empty() &&
                path->variable.find_first_of(std::string_view(" .[\0", 4)) == std::string::npos);
        require(!path->variable.starts_with("__Host-") || reader.name.find("__Host-") != std::string::npos);
        for (const std::string_view key : path->keys) require(key.find(']') == std::string_view::npos);
    }
    require(size <= text.size());

    const std::string field = "a=" + percent_encoded(text);
    ext::web::FieldReader reader(field, syntax, separators);
    require(reader.next() && reader.name == "a" && reader.value == text && !reader.next());
}

}  // namespace tusk::fuzz
