#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "base/ascii.h"

namespace tusk::ext {

/// The names of the extensions, as PHP spells them.
std::vector<std::string_view> loaded_extensions();

inline bool is_extension_loaded(std::string_view name) {
    return std::ranges::any_of(loaded_extensions(),
                               [&](auto loaded) { return ascii::equal_ignoring_case(loaded, name); });
}

}  // namespace tusk::ext
