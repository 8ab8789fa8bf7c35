#pragma once

#include <span>
#include <string>

namespace tusk::cli {

/// Sets `$_GET`, `$argv`, `$_SERVER` and the others. `script_path` is empty unless the script is a file.
void define_superglobals(std::string_view script_name, std::string_view script_path,
                         std::span<const std::string> arguments);

}  // namespace tusk::cli
