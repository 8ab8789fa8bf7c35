// The optimising tier; docs/jit.md says how it works.
#pragma once

#include <string>

namespace tusk::jit {

enum class Lifetime : bool { OneScript, ManyRequests };

/// Turns it on for the running engine, as the settings `tusk.jit*` ask. Call it before any PHP code has run.
void start(Lifetime lifetime = Lifetime::OneScript);

/// Prints what was compiled and why code exited, if `tusk.jit_log` asks for that.
void print_statistics();

}  // namespace tusk::jit
