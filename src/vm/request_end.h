#pragma once

#include <vector>

#include "runtime/extension_state.h"

namespace tusk::vm {

/// What extensions do once the output has been flushed, while resources are still open. It may run PHP code.
struct RequestEnd : ExtensionState {
    std::vector<void (*)()> actions;
};

}  // namespace tusk::vm
