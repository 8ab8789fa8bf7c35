// The profiler's clock. The engine does nothing for it, so it costs nothing when off.
//
// At each tick a signal handler copies the words of the frames without following any, and interrupts the engine. At
// the interrupt those words are checked against the functions that exist. Machine code does not keep its frames up to
// date, so a tick that fell there is given the stack of the interrupt itself, for which they have been rebuilt.
#pragma once

#include "inspect/profile.h"

namespace tusk::inspect {

/// For the running engine, after `jit::start` and before any PHP code has run.
void start_sampling();
Profile finish_sampling();

}  // namespace tusk::inspect
