#pragma once

#include <functional>
#include <string_view>

#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk {

class VmStack;

/// What differs when the process belongs to another program.
struct Embedding : LastingState {
    bool is_embedded = false;
    /// The host gets fatal errors as C++ exceptions, so they are not shown.
    bool hides_fatal_errors = false;
    /// If set, it stands for standard output.
    std::function<void(std::string_view)> write;
    /// If set, it takes the lines that would be logged to standard error.
    std::function<void(std::string_view)> log;
    /// Of the last `exit`.
    Location exit_location;
    /// The stack that has called the host's code, which must return in order, so its fiber cannot be suspended.
    const VmStack* calling_stack = nullptr;
};

/// Logs a line past the `error_log` setting.
void log_to_server(std::string_view message);

/// Replaces the running engine's main stack, which must hold no frames, to give back what it has grown by.
void renew_main_stack();

}  // namespace tusk
