#pragma once

#include <string_view>

namespace tusk::server {

/// By the extension of a file's name, in any case; empty if it is unknown.
std::string_view media_type_of(std::string_view name);

}  // namespace tusk::server
