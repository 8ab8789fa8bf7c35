#pragma once

#include <string_view>

namespace tusk::ext {

/// What the script has given as the Content-Type header, or empty.
std::string_view response_content_type();
/// As `header` does. False after a warning.
bool add_header(std::string_view line, bool replace);

}  // namespace tusk::ext
