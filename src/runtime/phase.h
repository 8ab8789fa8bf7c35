#pragma once

#include <string_view>

#include "runtime/extension_state.h"

namespace tusk {

/// What a warning names as its origin while no function is running.
struct Phase : ExtensionState {
    std::string_view name = "Unknown";
};

}  // namespace tusk
