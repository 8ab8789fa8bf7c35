#pragma once

#include <string_view>

namespace tusk::ext {

/// What the script has given as the Content-Type header, or empty.
std::string_view response_content_type();

}  // namespace tusk::ext
