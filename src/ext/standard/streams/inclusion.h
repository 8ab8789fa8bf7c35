#pragma once

#include "runtime/extension_state.h"

namespace tusk::ext {

/// While a wrapper written in PHP opens something for `include`, `allow_url_include` also governs what it opens.
struct WrapperInclusion : ExtensionState {
    bool is_opening = false;
};

}  // namespace tusk::ext
