#pragma once

#include <span>

#include "runtime/value.h"

namespace tusk::ext {

/// `sscanf`: the fields as an array, or with `targets`, which are references, how many were assigned.
Value scan_formatted(std::string_view input, std::string_view format, std::span<Value> targets);

}  // namespace tusk::ext
