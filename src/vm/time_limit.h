// `max_execution_time`, and asynchronous PHP signal handlers. An interrupt lowers the stack limit that each call checks
// anyway, and sets a flag that the Checkpoint of each loop checks. Where there is no optimiser to count for, jumps
// bypass the Checkpoints until then.
#pragma once

#include <cstdint>

#include "runtime/extension_state.h"

namespace tusk {
class Engine;
}

namespace tusk::vm {

/// Restarts the clock, which counts CPU time as PHP's does; 0 stops it.
void set_time_limit(int64_t seconds);
/// Raises PHP's fatal error if time is up, and runs SignalHook after `request_interrupt`.
void check_time_limit();
/// For a signal handler: makes the interpreter call `check_time_limit` at its next call or backward jump.
void request_interrupt();
/// Makes loops pass their Checkpoints even without an optimiser, so that an interrupt rewrites no code. Call it after
/// `jit::start` and before any PHP code has run.
void keep_checkpoints();
/// Needs `keep_checkpoints`. The engine can miss it, so repeat it until InterruptHook has run.
void interrupt_from_another_thread(Engine& vm);

/// Runs at each interrupt, when all frames are in place: for the profiler, or an embedded engine's time limit.
struct InterruptHook : LastingState {
    void (*run)() = [] {};
};

/// Runs the PHP handlers of the signals that have arrived: at an interrupt, and at each tick.
struct SignalHook : ExtensionState {
    void (*dispatch)() = [] {};
};

}  // namespace tusk::vm
