#pragma once

#include "runtime/extension_state.h"
#include "runtime/object.h"

namespace tusk {

/// Lets fibers take over the destructors that the cycle collector is about to run.
struct DestructorRunner : ExtensionState {
    /// Returns the objects that it leaves to the collector.
    std::span<const Ref<Object>> (*run_elsewhere)(std::span<const Ref<Object>> objects) = nullptr;
};

}  // namespace tusk
