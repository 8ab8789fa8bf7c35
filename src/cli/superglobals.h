#pragma once

#include <optional>
#include <span>
#include <string>

namespace tusk::cli {

/// Sets `$_GET`, `$argv`, `$_SERVER` and the others. `$_ENV` and `$_REQUEST` wait until a script mentions them.
void define_superglobals(const std::optional<std::string>& file, std::span<const std::string> arguments);

}  // namespace tusk::cli
