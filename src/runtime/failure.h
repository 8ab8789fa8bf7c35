#pragma once

#include "runtime/extension_state.h"

namespace tusk {

/// What a web response needs to know of fatal errors, whatever is reported or cleared after them.
struct Failure : ExtensionState {
    /// There has been one while `display_errors` was off. The response takes note, and resets this.
    bool is_unexplained = false;
    bool is_timeout = false;
};

}  // namespace tusk
