#pragma once

#include <string_view>
#include <vector>

namespace tusk::ext {

/// The names of the extensions, as PHP spells them.
std::vector<std::string_view> loaded_extensions();

}  // namespace tusk::ext
