#pragma once

#include <csignal>

#include "runtime/array.h"
#include "runtime/extension_state.h"

namespace tusk::ext::pcntl {

struct LastError : ExtensionState {
    int number = 0;
};

/// Records `errno` if `result` is negative, then runs the handlers of signals that interrupted the call.
int after_system_call(int result);
/// The `$info` of signal handlers.
Arr describe(const siginfo_t& info);
/// In a new child process, which must not handle what its parent received.
void forget_received_signals();

}  // namespace tusk::ext::pcntl
