#pragma once

#include <array>

#include "runtime/array.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

/// The request's variables as they arrived, which `filter_input` reads whatever the script does to `$_GET`.
struct RequestInput : ExtensionState {
    /// The values of PHP's INPUT_* constants.
    enum Source : uint8_t { Post = 0, Get = 1, Cookie = 2, Environment = 4, Server = 5 };

    /// Null where nothing arrived.
    std::array<Arr, 6> variables;
    /// Makes those of the environment at their first use.
    Arr (*load_environment)() = nullptr;
};

}  // namespace tusk::ext
