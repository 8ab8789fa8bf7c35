// `max_execution_time`. Loops check no flag: when time is up, a signal handler redirects every backward jump, and
// lowers the stack limit that each call checks anyway.
#pragma once

#include <cstdint>

namespace tusk::vm {

/// Restarts the clock, which counts CPU time as PHP's does; 0 stops it.
void set_time_limit(int64_t seconds);
/// Raises PHP's fatal error if time is up.
void check_time_limit();

}  // namespace tusk::vm
