#pragma once

#include <span>
#include <string>

namespace tusk::cli {

/// Applies each `-d name=value`.
void apply_settings(std::span<const std::string> definitions);

}  // namespace tusk::cli
