#pragma once

#include <string_view>

namespace tusk::ext {

/// Orders runs of digits by their value, as `strnatcmp` does: -1, 0 or 1.
int natural_compare(std::string_view a, std::string_view b, bool fold_case);

}  // namespace tusk::ext
